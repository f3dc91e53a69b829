import { z } from "zod";
import { defineKind } from "../kind";
import { flag, integer, list, map, object, secret, section, text } from "../schema/types";
import { podSize, replicated } from "../sizes";
import { external, podFields, storageClass, version, volume } from "./common";
import { crossesOne, riskIf } from "./common/edits";
import { pinnedVersion } from "./common/rules";
import { DNS_NAME, NO_SPACE, NOT_EMPTY, PLAIN_YAML } from "./common/text";

const schema = object(podFields("c1.medium"), {
  /** Number of nodes. */
  replicas: integer(1).default(3),
  /** Size of each node's volume. It can only grow. */
  size: volume("10Gi"),
  /** Storage class of the volumes. When empty, `replicated` for one node and `local` for several. Fixed once they exist. */
  storageClass: storageClass(""),
  /** Publishes the API, and the dashboards if they run, on public addresses. */
  external,
  /** Whether nodes prefer (`soft`) or demand (`hard`) hosts and zones of their own. */
  topologySpreadPolicy: z.enum(["soft", "hard"]).default("soft"),
  /** Major version. It cannot be lowered. */
  version: version(["v1", "v2", "v3"], "v2", "every node restarts in turn, and the upgrade cannot be undone"),
  /** Replacements for the chart's images. */
  images: section({
    /** The image of the nodes; the one for `version` when empty. */
    opensearch: text(NO_SPACE, ...PLAIN_YAML).default(""),
  }),
  /** What every node does. At least one must be on. */
  nodeRoles: section({
    /** May manage the cluster. */
    master: flag(true),
    /** Holds indices. */
    data: flag(true),
    /** Runs ingest pipelines. */
    ingest: flag(true),
    /** Runs machine learning. */
    ml: flag(false),
  }),
  /** Secrets by user name. The chart creates no accounts from them. */
  users: map(
    object({
      /** Generated when left out. */
      password: secret().optional(),
      /** The roles that the Secret lists; `readall` when empty. */
      roles: list(text()),
    }),
    NOT_EMPTY,
    DNS_NAME,
  ),
  /** OpenSearch Dashboards. */
  dashboards: section(podFields("c1.small"), {
    /** Runs them. */
    enabled: flag(false),
    /** Number of pods. */
    replicas: integer(1).default(1),
  }),
});

export const opensearch = defineKind({
  kind: "OpenSearch",
  plural: "opensearches",
  prefix: "opensearch-",
  schema,
  nameLimits: [
    { longest: 35, consequence: "its pods cannot be labelled" },
    {
      longest: 32,
      consequence: "the dashboards' external Service cannot be named",
      only: { wording: "with external dashboards", applies: (spec) => spec.external && spec.dashboards.enabled },
    },
  ],
  rules: [
    pinnedVersion,
    ({ nodeRoles: { master, data, ingest, ml } }, check) => {
      if (!master && !data && !ingest && !ml) check.error(["nodeRoles"], "has every role off; switch on at least one");
    },
    ({ users }, check) => {
      if (Object.keys(users).length === 0) return;
      check.warn(
        "no-effect",
        ["users"],
        "makes Secrets but no accounts; create those through OpenSearch's security API",
      );
    },
  ],
  data: "its indices",
  risks: (before, after) =>
    riskIf(
      after.storageClass === "" && crossesOne(before.replicas, after.replicas),
      "disrupts",
      ["replicas"],
      "also switches the storage class between replicated and local, which existing volumes cannot follow; set storageClass",
    ),
  footprint: ({ dashboards, ...nodes }) => [
    replicated(nodes.replicas, podSize(nodes), nodes.size),
    replicated(dashboards.enabled ? dashboards.replicas : 0, podSize(dashboards)),
  ],
  services: ({ release, spec }) => ({
    primary: { name: release, port: 9200 },
    ...(spec.dashboards.enabled && { dashboards: { name: `${release}-dashboards`, port: 5601 } }),
  }),
  secrets: ({ release }) => ({
    credentials: { name: `${release}-credentials`, keys: ["username", "password", "host", "port", "uri"] },
  }),
  uri: { scheme: "https" },
});
