import { defineKind } from "../kind";
import { integer, object } from "../schema/types";
import { podSize, replicated } from "../sizes";
import { clientTls, external, podFields, storageClass, volume } from "./common";
import { lowered, risky, tlsRisks } from "./common/edits";

const schema = object(podFields("t1.small"), {
  /** Number of nodes. Move shards off a node before you remove it. */
  replicas: risky(integer(1), lowered, "disrupts", "shards on the removed nodes are stranded; move them first").default(
    1,
  ),
  /** Size of each node's volume. It can only grow. */
  size: volume("10Gi"),
  /** Storage class of the volumes; empty for the cloud's default. Fixed once they exist. */
  storageClass: storageClass(""),
  /** Publishes the API on a public address. */
  external,
  /** Encryption of client connections. */
  tls: clientTls,
});

export const qdrant = defineKind({
  kind: "Qdrant",
  plural: "qdrants",
  prefix: "qdrant-",
  schema,
  nameLimits: [{ longest: 45, consequence: "its pods cannot be labelled" }],
  rules: [],
  data: "its collections",
  risks: tlsRisks,
  footprint: (spec) => [replicated(spec.replicas, podSize(spec), spec.size)],
  services: ({ release }) => ({ primary: { name: release, port: 6333 }, grpc: { name: release, port: 6334 } }),
  secrets: ({ release }) => ({ credentials: { name: `${release}-apikey`, keys: ["api-key"] } }),
});
