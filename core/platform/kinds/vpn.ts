import { defineKind } from "../kind";
import { flag, integer, list, map, object, secret } from "../schema/types";
import { podSize, replicated } from "../sizing/sizes";
import { podFields } from "./common";
import { hostOrNone, serviceAddress } from "./common/addresses";
import { removedUsers, restarting, riskIf } from "./common/edits";
import { IN_DOUBLE_QUOTES, NOT_EMPTY, SECRET_KEY } from "./common/text";

const schema = object(podFields("t1.nano"), {
  /** Number of servers. 0 pauses the VPN, and keeps its address. */
  replicas: integer(0).default(2),
  /** Keeps clients' own addresses. The server gets a public address either way, unless `externalIPs` is set. */
  external: flag(false),
  /** The host in the users' access URLs; when empty, `vpn-<name>` under the tenant's host. */
  host: hostOrNone.default(""),
  /** Who may connect, by name. Removing a user revokes it. */
  users: restarting(
    map(
      object({
        /** Leave it out to have one generated, which then never enters a plan or the state. */
        password: secret(...IN_DOUBLE_QUOTES).optional(),
      }),
      NOT_EMPTY,
      SECRET_KEY,
    ),
  ),
  /** Addresses of the cloud's nodes to listen on, in place of a load balancer. */
  externalIPs: list(serviceAddress),
});

export const vpn = defineKind({
  kind: "VPN",
  plural: "vpns",
  prefix: "vpn-",
  schema,
  takesNull: ["resources", "host", "users", "externalIPs"],
  rules: [
    ({ external, externalIPs }, check) => {
      if (external || externalIPs.length > 0) return;
      const message = "false still gives the server a public address; write external: true, or set externalIPs";
      check.warn("unexpectedly-public", ["external"], message);
    },
  ],
  risks: (before, after) => [
    ...removedUsers("disrupts", "the user's access is revoked")(before, after),
    ...riskIf(
      before.externalIPs.length > 0 && after.externalIPs.length === 0,
      "exposes",
      ["externalIPs"],
      "gets a public address",
    ),
  ],
  footprint: (spec) => [replicated(spec.replicas, podSize(spec))],
  services: ({ release }) => ({ primary: { name: `${release}-vpn`, port: 40000 } }),
  secrets: ({ release, spec }) => ({ credentials: { name: `${release}-urls`, keys: Object.keys(spec.users) } }),
});
