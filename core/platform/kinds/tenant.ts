import { z } from "zod";
import { defineKind } from "../kind";
import { withFacts } from "../schema/facts";
import { amount, flag, map, object, text } from "../schema/types";
import { quote } from "../../basics/wording";
import { changed, risky } from "./common/edits";
import { CONVERT } from "./common/rules";
import { atMost, DNS_NAME } from "./common/text";
import { quotas } from "./tenant/quotas";

/** A Job's 63 characters, less the `-cleanup` of the one that runs when the tenant is deleted. */
const LONGEST_NAMESPACE = 55;

const schema = object({
  /** The domain under which the tenant's services are published; when empty, its name under the parent's. */
  host: risky(
    text(DNS_NAME, atMost(63)),
    changed,
    "disrupts",
    "every address under the old host stops working",
  ).default(""),
  /** Runs an etcd for the tenant's Kubernetes clusters, in place of an ancestor's. Switching it off deletes their state. */
  etcd: flag(false),
  /** Runs a monitoring stack, in place of an ancestor's. Switching it off deletes its metrics, logs and dashboards. */
  monitoring: flag(false),
  /** Runs an ingress controller, in place of an ancestor's. */
  ingress: risky(flag(false), changed, "disrupts", "published hosts move to another controller and address"),
  /** Runs a Gateway API gateway. The chart decides by `host` when left out. */
  gateway: withFacts(z.boolean(), { since: "1.5" }).optional(),
  /** Runs a SeaweedFS for the tenant's buckets, in place of an ancestor's. Switching it off deletes their objects. */
  seaweedfs: flag(false),
  /** One of the cloud's scheduling classes, which places the tenant's pods; none when empty. */
  schedulingClass: text(DNS_NAME, atMost(63)).default(""),
  /** Limits by resource, such as `cpu`, `memory` or `pods`, with no `requests.` or `limits.`. On 1.6 they must fit what the parent has left. */
  resourceQuotas: map(amount()),
});

/** The namespace of the tenant `name` whose object lives in `parent`. */
export function tenantNamespace(parent: string, name: string): string {
  return `${parent === "tenant-root" ? "tenant" : parent}-${name}`;
}

const dataIfOn = (isOn: boolean): string[] => (isOn ? ["data"] : []);

export const tenant = defineKind({
  kind: "Tenant",
  plural: "tenants",
  prefix: "tenant-",
  needsSuperAdmin: true,
  schema: withFacts(schema, { hints: { isolated: `tenants are always isolated now; remove it (${CONVERT})` } }),
  takesNull: ["host", "etcd", "monitoring", "ingress", "seaweedfs", "schedulingClass", "resourceQuotas"],
  rules: [
    quotas,
    (_spec, check) => {
      if (!check.name.includes("-")) return;
      check.refuseName(`${quote(check.name)} has a hyphen; use only letters and digits in a tenant's name`);
    },
    (_spec, check) => {
      const { name, namespace = "tenant-root" } = check;
      const result = tenantNamespace(namespace, name);
      if (result.length <= LONGEST_NAMESPACE) return;
      check.refuseName(
        `${quote(name)} gives a namespace of ${result.length} characters, and past ${LONGEST_NAMESPACE} the Job that runs on deletion cannot be created; shorten it`,
      );
    },
  ],
  data: "its namespace and everything in it",
  contents: { etcd: dataIfOn, monitoring: dataIfOn, seaweedfs: dataIfOn },
  footprint: () => [],
});
