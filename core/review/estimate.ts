import { formatMemory, parseQuantity } from "../basics/quantity";
import { type Footprint, totalOf } from "../platform/sizing/sizes";
import { type Fields, valueAt } from "../basics/values";
import type { Estimate } from "./report";

const QUOTA_KEYS = { cpu: "limits.cpu", memory: "limits.memory", storage: "requests.storage" } as const;

export const RESOURCE_NAMES = { cpu: "CPU", memory: "memory", storage: "storage" } as const;

/** The stack's size before and after, beside the tenant's ResourceQuota if it was read. */
export function estimate(before: readonly Footprint[], after: readonly Footprint[], quota?: Fields): Estimate[] {
  const [now, then] = [totalOf(before), totalOf(after)];
  return (["cpu", "memory", "storage"] as const).map((resource) => {
    const read = (...path: string[]): number | undefined =>
      parseQuantity(valueAt(quota, [...path, QUOTA_KEYS[resource]]));
    const [limit, used = 0] = [read("spec", "hard"), read("status", "used")];
    const known = limit === undefined ? {} : { quota: { used, limit } };
    return { resource, before: rounded(now[resource]), after: rounded(then[resource]), ...known };
  });
}

export function quotaWarnings({ resource, before, after, quota }: Estimate): string[] {
  if (!quota || after <= before) return [];
  // Objects that are declared but not running yet are missing from the quota's `used`.
  const needed = Math.max(quota.used, before) + after - before;
  if (needed <= quota.limit) return [];
  return [
    `the tenant would need about ${formatAmount(resource, needed)} of ${RESOURCE_NAMES[resource]}, over its quota of ` +
      `${formatAmount(resource, quota.limit)}; the API accepts that, but pods or volumes are then not created`,
  ];
}

/** `2.5`, `20Gi` */
export function formatAmount(resource: keyof Footprint, amount: number): string {
  return resource === "cpu" || amount === 0 ? String(rounded(amount)) : formatMemory(amount);
}

function rounded(amount: number): number {
  return Number(amount.toFixed(3));
}
