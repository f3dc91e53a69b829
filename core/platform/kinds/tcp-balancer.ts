import { z } from "zod";
import { defineKind } from "../kind";
import { flag, integer, list, object, section } from "../schema/types";
import { podSize, replicated } from "../sizing/sizes";
import { external, podFields } from "./common";
import { host, rangeOrAddress } from "./common/addresses";
import { restarting, risky, turnedOff } from "./common/edits";

const schema = object(podFields("t1.nano"), {
  /** Number of HAProxy pods. 0 pauses the balancer, and keeps its address. */
  replicas: integer(0).default(2),
  /** Publishes the balancer on a public address. */
  external,
  /** Where ports 80 and 443 lead. */
  httpAndHttps: restarting(
    section({
      /** `tcp-with-proxy` tells the servers each client's address, by the PROXY protocol. */
      mode: z.enum(["tcp", "tcp-with-proxy"]).default("tcp"),
      /** The servers' ports. 0 leaves one of the two unserved. */
      targetPorts: section({
        /** Where port 80 leads. */
        http: integer(0, 65535).default(80),
        /** Where port 443 leads. */
        https: integer(0, 65535).default(443),
      }),
      /** The servers, as names or IP addresses with no port. */
      endpoints: list(host),
    }),
  ),
  /** Lets in only the clients on `whitelist`. */
  whitelistHTTP: risky(flag(false), turnedOff, "exposes", "every client is let in"),
  /** The address ranges that may connect, with `whitelistHTTP`. */
  whitelist: restarting(list(rangeOrAddress)),
});

export const tcpBalancer = defineKind({
  kind: "TCPBalancer",
  plural: "tcpbalancers",
  prefix: "tcp-balancer-",
  schema,
  takesNull: ["resources", "httpAndHttps.endpoints", "whitelistHTTP", "whitelist"],
  rules: [
    ({ whitelistHTTP, whitelist }, check) => {
      if (whitelistHTTP === whitelist.length > 0) return;
      const message = whitelistHTTP
        ? "is empty while whitelistHTTP is on, which breaks HAProxy's configuration; list a range, or turn whitelistHTTP off"
        : "is ignored, so every client is let in; set whitelistHTTP: true";
      check.error(["whitelist"], message);
    },
    ({ httpAndHttps: { endpoints } }, check) => {
      if (endpoints.length > 0) return;
      check.warn(
        "nothing-served",
        ["httpAndHttps", "endpoints"],
        "is empty, so connections lead nowhere; list a server",
      );
    },
  ],
  footprint: (spec) => [replicated(spec.replicas, podSize(spec))],
  services: ({ release }) => ({
    primary: { name: `${release}-haproxy`, port: 80 },
    https: { name: `${release}-haproxy`, port: 443 },
  }),
  client: { variables: ({ host, port }) => ({ TCP_BALANCER_HOST: host, TCP_BALANCER_PORT: port }) },
});
