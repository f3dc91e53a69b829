import { defineKind } from "../kind";
import { integer, list, object, section } from "../schema/types";
import { podSize, replicated } from "../sizing/sizes";
import { external, podFields, storageClass, volume } from "./common";
import { hostAndPort } from "./common/addresses";
import { restarting } from "./common/edits";

const tier = section(podFields("t1.nano"), {
  /** Number of pods. 0 pauses the cache. */
  replicas: integer(0).default(2),
});

const schema = object({
  /** Size of each cache's volume. It can only grow. */
  size: volume("10Gi"),
  /** Storage class of the volumes; empty for the cloud's default. Fixed once they exist. */
  storageClass: storageClass(""),
  /** Publishes the cache on a public address. */
  external,
  /** The origin servers, each as `host:port`. */
  endpoints: restarting(list(hostAndPort)),
  /** The balancer in front of the caches. */
  haproxy: tier,
  /** The caches. */
  nginx: tier,
});

export const httpCache = defineKind({
  kind: "HTTPCache",
  plural: "httpcaches",
  prefix: "http-cache-",
  schema,
  takesNull: ["storageClass", "endpoints", "haproxy.resources", "nginx.resources"],
  nameLimits: [
    { longest: 38, consequence: "the caches' Services cannot be named", isCertain: true },
    {
      longest: 37,
      consequence: "the eleventh cache's Service cannot be named",
      isCertain: true,
      only: { wording: "with more than 10 caches", applies: ({ nginx }) => nginx.replicas > 10 },
    },
  ],
  rules: [
    ({ endpoints }, check) => {
      if (endpoints.length === 0)
        check.warn("nothing-served", ["endpoints"], "is empty, so there is nothing to cache; list an origin");
    },
  ],
  footprint: ({ haproxy, nginx, size }) => [
    replicated(haproxy.replicas, podSize(haproxy)),
    replicated(nginx.replicas, podSize(nginx), size),
  ],
  services: ({ release }) => ({ primary: { name: `${release}-haproxy`, port: 80 } }),
  health: (name) => ({ pods: "if-monitored", brokenMonitor: `http-cache-${name}` }),
  client: { variables: ({ url }) => ({ HTTP_CACHE_URL: url }) },
});
