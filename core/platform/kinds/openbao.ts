import { defineKind } from "../kind";
import { flag, integer, object } from "../schema/types";
import { podSize, replicated } from "../sizing/sizes";
import { external, fixedVolume, podFields, storageClass } from "./common";
import { warnOfEvenQuorum } from "./common/rules";

const schema = object(podFields("t1.small"), {
  /** Number of servers. One stores in files and several in Raft, and nothing migrates between the two. */
  replicas: integer(1).default(1),
  /** Size of each server's volume. Fixed once they exist. */
  size: fixedVolume("10Gi"),
  /** Storage class of the volumes; empty for the cloud's default. Fixed once they exist. */
  storageClass: storageClass(""),
  /** Publishes the API on a public address, in plain HTTP. */
  external,
  /** Serves the web interface. */
  ui: flag(true),
});

export const openbao = defineKind({
  kind: "OpenBAO",
  plural: "openbaos",
  prefix: "openbao-",
  schema,
  takesNull: ["resources", "storageClass", "external"],
  nameLimits: [{ longest: 44, consequence: "its pods cannot be labelled" }],
  rules: [
    ({ replicas }, check) => warnOfEvenQuorum(check, ["replicas"], replicas),
    (spec, check) => {
      if (!spec.external) return;
      const message = "publishes plain HTTP, and a new server that anyone may initialise; keep it internal";
      check.warn("public-plaintext", ["external"], message);
    },
  ],
  data: "the secrets that it stores",
  contents: { replicas: (count) => [count > 1 ? "raft-storage" : "file-storage"] },
  footprint: (spec) => [replicated(spec.replicas, podSize(spec), spec.size)],
  services: ({ release }) => ({ primary: { name: release, port: 8200 } }),
  // Its pods are not ready while it is sealed, which it is after every start.
  health: () => ({ pods: "ignored" }),
  client: { variables: ({ url }) => ({ BAO_ADDR: url }) },
});
