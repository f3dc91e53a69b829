import { defineKind } from "../kind";
import { withFacts } from "../schema/facts";
import { flag, integer, object } from "../schema/types";
import { podSize, replicated, UNLIMITED_CONTAINER } from "../sizing/sizes";
import { external, podFields, storageClass, version, volume } from "./common";
import { pinnedVersion, warnOfOpenAccess } from "./common/rules";

const SENTINELS = 3;

const schema = object(podFields("t1.nano"), {
  /** Number of Redis pods: one master, and the rest replicas. Three sentinels of the same size always run too. */
  replicas: integer(1).default(2),
  /** Size of each pod's volume. It can only grow. */
  size: volume("1Gi"),
  /** Storage class of the volumes; empty for the cloud's default. Fixed once they exist. */
  storageClass: storageClass(""),
  /** Publishes the master on a public address. */
  external,
  /** Major version. An older one may not load a newer one's data. */
  version: version(["v7", "v8"], "v8", "Redis restarts, and the older version may not load its data again"),
  /** Asks clients for a password, which the platform generates. Switching it off and on again makes a new one. */
  authEnabled: withFacts(flag(true), {
    onEdit: (_before, after) =>
      after
        ? { risk: "disrupts", message: "clients need the newly generated password" }
        : { risk: "exposes", message: "no password is asked for any more, and the current one is deleted" },
  }),
});

export const redis = defineKind({
  kind: "Redis",
  plural: "redises",
  prefix: "redis-",
  schema: withFacts(schema, { hints: { password: "the platform always generates Redis's password; remove it" } }),
  takesNull: ["resources", "storageClass", "external"],
  nameLimits: [
    { longest: 42, consequence: "the operator refuses it" },
    {
      longest: 45,
      consequence: "the external Service cannot be named",
      isCertain: true,
      only: { wording: "with external", applies: (spec) => spec.external },
    },
  ],
  rules: [
    pinnedVersion,
    (spec, check) => {
      if (spec.authEnabled) return;
      warnOfOpenAccess(check, ["authEnabled"], spec.external, "false leaves Redis without a password", "remove it");
    },
  ],
  data: "its keys and their volumes",
  footprint: (spec) => [
    replicated(spec.replicas, podSize(spec), spec.size),
    replicated(SENTINELS, podSize(spec)),
    replicated(spec.replicas, UNLIMITED_CONTAINER),
  ],
  services: ({ release }) => ({
    primary: { name: `rfrm-${release}`, port: 6379 },
    readOnly: { name: `rfrs-${release}`, port: 6379 },
    sentinel: { name: `rfs-${release}`, port: 26379 },
  }),
  secrets: ({ release, spec }) => ({
    credentials: { name: `${release}-auth`, keys: spec.authEnabled ? ["password"] : [] },
  }),
  uri: { scheme: "redis" },
  signIn: {},
  client: {
    variables: ({ url, host, port, password }) => ({
      ...{ REDIS_URL: url, REDIS_HOST: host, REDIS_PORT: port },
      ...{ REDIS_PASSWORD: password, REDISCLI_AUTH: password },
    }),
    command: ({ host, port }) => ["redis-cli", "-h", host, "-p", port],
  },
});
