import { defineKind } from "../kind";
import { integer, object } from "../schema/types";
import { podSize, replicated } from "../sizing/sizes";
import { clientTls, external, fixedVolume, podFields, storageClass } from "./common";
import { tlsRisks } from "./common/edits";
import { fewerReplicas } from "./common/losses";

const schema = object(podFields("t1.small"), {
  /** Number of nodes. Move shards off a node before you remove it. */
  replicas: integer(1).default(1),
  /** Size of each node's volume. Fixed once they exist. */
  size: fixedVolume("10Gi"),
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
  takesNull: ["resources", "storageClass", "external"],
  nameLimits: [
    { longest: 45, consequence: "its pods cannot be labelled" },
    { longest: 41, consequence: "the Job that runs on deletion cannot be created", isCertain: true, since: "1.6" },
  ],
  rules: [],
  data: "its collections",
  losses: [fewerReplicas("the shards that are still on the removed nodes are lost to the cluster")],
  risks: tlsRisks,
  footprint: (spec) => [replicated(spec.replicas, podSize(spec), spec.size)],
  services: ({ release }) => ({ primary: { name: release, port: 6333 }, grpc: { name: release, port: 6334 } }),
  secrets: ({ release }) => ({ credentials: { name: `${release}-apikey`, keys: ["api-key"] } }),
  signIn: { copies: ["api-key"] },
  client: { variables: ({ url, binding }) => ({ QDRANT_URL: url, QDRANT_API_KEY: binding["api-key"] }) },
});
