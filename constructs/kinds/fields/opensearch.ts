// Generated from core/platform/kinds/ by scripts/fields.ts. Do not edit.

import type { IResolvable } from "cdktf";
import type { Preset } from "../../../core/platform/sizing/sizes";
import type { Secret } from "../../secret";

/** The fields of the spec of a OpenSearch. */
export type OpenSearchFields = {
  /** Limits of each pod, overriding the preset key by key. @default {} */
  readonly resources?: OpenSearchResources;
  /** CPU and memory limits of each pod, by name. @default "c1.medium" */
  readonly resourcesPreset?: Preset | IResolvable;
  /** Number of nodes. @default 3 */
  readonly replicas?: number | IResolvable;
  /** Size of each node's volume. It can only grow. @default "10Gi" */
  readonly size?: number | string | IResolvable;
  /** Storage class of the volumes. When empty, `replicated` for one node and `local` for several. Fixed once they exist. @default "" */
  readonly storageClass?: string | IResolvable;
  /** Publishes the API, and the dashboards if they run, on public addresses. @default false */
  readonly external?: boolean | IResolvable;
  /** Whether nodes prefer (`soft`) or demand (`hard`) hosts and zones of their own. @default "soft" */
  readonly topologySpreadPolicy?: "hard" | "soft" | IResolvable;
  /** Major version. It cannot be lowered. @default "v2" */
  readonly version?: "1" | "2" | "3" | "v1" | "v2" | "v3" | IResolvable;
  /** Replacements for the chart's images. @default {} */
  readonly images?: OpenSearchImages;
  /** What every node does. At least one must be on. @default {} */
  readonly nodeRoles?: OpenSearchNodeRoles;
  /** Secrets by user name. The chart creates no accounts from them. @default {} */
  readonly users?: Readonly<Record<string, OpenSearchUser>>;
  /** OpenSearch Dashboards. @default {} */
  readonly dashboards?: OpenSearchDashboards;
};

/** Limits of each pod, overriding the preset key by key. */
export type OpenSearchResources = {
  /** CPU limit of each pod, such as `2` or `"500m"`. @default not set */
  readonly cpu?: number | string | IResolvable;
  /** Memory limit of each pod, such as `"2Gi"`. @default not set */
  readonly memory?: number | string | IResolvable;
};

/** Replacements for the chart's images. */
export type OpenSearchImages = {
  /** The image of the nodes; the one for `version` when empty. @default "" */
  readonly opensearch?: string | IResolvable;
};

/** What every node does. At least one must be on. */
export type OpenSearchNodeRoles = {
  /** May manage the cluster. @default true */
  readonly master?: boolean | IResolvable;
  /** Holds indices. @default true */
  readonly data?: boolean | IResolvable;
  /** Runs ingest pipelines. @default true */
  readonly ingest?: boolean | IResolvable;
  /** Runs machine learning. @default false */
  readonly ml?: boolean | IResolvable;
};

/** One entry of `users`. Secrets by user name. The chart creates no accounts from them. */
export type OpenSearchUser = {
  /** Generated when left out. @default not set */
  readonly password?: Secret;
  /** The roles that the Secret lists; `readall` when empty. @default [] */
  readonly roles?: readonly (string | IResolvable)[] | IResolvable;
};

/** OpenSearch Dashboards. */
export type OpenSearchDashboards = {
  /** Limits of each pod, overriding the preset key by key. @default {} */
  readonly resources?: OpenSearchDashboardsResources;
  /** CPU and memory limits of each pod, by name. @default "c1.small" */
  readonly resourcesPreset?: Preset | IResolvable;
  /** Runs the dashboards. @default false */
  readonly enabled?: boolean | IResolvable;
  /** Number of pods. @default 1 */
  readonly replicas?: number | IResolvable;
};

/** Limits of each pod, overriding the preset key by key. */
export type OpenSearchDashboardsResources = {
  /** CPU limit of each pod, such as `2` or `"500m"`. @default not set */
  readonly cpu?: number | string | IResolvable;
  /** Memory limit of each pod, such as `"2Gi"`. @default not set */
  readonly memory?: number | string | IResolvable;
};
