// Generated from core/platform/kinds/ by scripts/fields.ts. Do not edit.

import type { IResolvable } from "cdktf";

/** The fields of the spec of a Tenant. */
export type TenantFields = {
  /** The domain under which the tenant's services are published; when empty, its name under the parent's. @default "" */
  readonly host?: string | IResolvable;
  /** Runs an etcd for the tenant's Kubernetes clusters, in place of an ancestor's. Switching it off deletes their state. @default false */
  readonly etcd?: boolean | IResolvable;
  /** Runs a monitoring stack, in place of an ancestor's. Switching it off deletes its metrics, logs and dashboards. @default false */
  readonly monitoring?: boolean | IResolvable;
  /** Runs an ingress controller, in place of an ancestor's. @default false */
  readonly ingress?: boolean | IResolvable;
  /** Runs a Gateway API gateway. The chart decides by `host` when left out. @default not set @since Cozystack 1.5 */
  readonly gateway?: boolean | IResolvable;
  /** Runs a SeaweedFS for the tenant's buckets, in place of an ancestor's. Switching it off deletes their objects. @default false */
  readonly seaweedfs?: boolean | IResolvable;
  /** One of the cloud's scheduling classes, which places the tenant's pods; none when empty. @default "" */
  readonly schedulingClass?: string | IResolvable;
  /** Limits by resource, such as `cpu`, `memory` or `pods`, with no `requests.` or `limits.`. On 1.6 they must fit what the parent has left. @default {} */
  readonly resourceQuotas?: Readonly<Record<string, number | string | IResolvable>>;
};
