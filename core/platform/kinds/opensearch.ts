import { z } from "zod";
import { defineKind } from "../kind";
import type { Risk } from "../risk";
import { flag, integer, list, map, object, secret, section, text } from "../schema/types";
import { podSize, replicated } from "../sizing/sizes";
import { external, podFields, reclassed, version, volume } from "./common";
import { risky, turnedOff } from "./common/edits";
import { fewerReplicas } from "./common/losses";
import { pinnedVersion, refuseLongKeys } from "./common/rules";
import { IN_OBJECT_NAME, NO_SPACE, PLAIN_YAML, UNQUOTED_NAME } from "./common/text";

const schema = object(podFields("c1.medium"), {
  /** Number of nodes. */
  replicas: integer(1).default(3),
  /** Size of each node's volume. It can only grow. */
  size: volume("10Gi"),
  /** Storage class of the volumes. When empty, `replicated` for one node and `local` for several. Fixed once they exist. */
  storageClass: text(...UNQUOTED_NAME).default(""),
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
    data: risky(flag(true), turnedOff, "impossible", "nodes that hold indices do not start without this role; keep it"),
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
    IN_OBJECT_NAME,
  ),
  /** OpenSearch Dashboards. */
  dashboards: section(podFields("c1.small"), {
    /** Runs the dashboards. */
    enabled: flag(false),
    /** Number of pods. */
    replicas: integer(1).default(1),
  }),
});

type OpenSearchSpec = z.output<typeof schema>;

function classOf({ storageClass, replicas }: OpenSearchSpec): string {
  return storageClass || (replicas === 1 ? "replicated" : "local");
}

function classRisks(before: OpenSearchSpec, after: OpenSearchSpec): Risk[] {
  if (classOf(before) === classOf(after)) return [];
  if (before.storageClass !== after.storageClass) return [{ ...reclassed(classOf(before)), path: ["storageClass"] }];
  const message = `also switches the storage class, which existing volumes cannot follow; set storageClass to "${classOf(before)}"`;
  return [{ risk: "disrupts", path: ["replicas"], message }];
}

export const opensearch = defineKind({
  kind: "OpenSearch",
  plural: "opensearches",
  prefix: "opensearch-",
  schema,
  takesNull: [
    ...["resources", "storageClass", "external", "users", "topologySpreadPolicy", "version"],
    "dashboards.resources",
  ],
  nameLimits: [
    { longest: 35, consequence: "its pods cannot be labelled" },
    {
      longest: 32,
      consequence: "the dashboards' external Service cannot be named",
      isCertain: true,
      only: { wording: "with external dashboards", applies: (spec) => spec.external && spec.dashboards.enabled },
    },
  ],
  rules: [
    pinnedVersion,
    ({ users }, check) => refuseLongKeys(check, "users", users, (user) => `opensearch-${check.name}-user-${user}`),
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
  // The chart does not switch on the operator's smartScaler, which would empty a node first.
  losses: [fewerReplicas("indices that have a copy only on the removed nodes are lost")],
  risks: classRisks,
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
  signIn: { user: "optional", hidesPasswords: true },
  client: { variables: ({ url }) => ({ OPENSEARCH_URL: url }) },
});
