import { groupOf, type ObjectType } from "../kubernetes/built-in-kinds";
import { BACKUPS_API_VERSION, PLAN } from "./backups/api";
import { API_GROUP, API_VERSION } from "./devspace";

/**
 * The tenant's kinds that are not applications, with the API version of each. No chart is installed for them, and they
 * have no `Ready` condition. The table is apart from the catalogue, so that a hook need not load every schema.
 */
const WITHOUT_CHART: ReadonlyMap<string, string> = new Map([
  ["SecurityGroup", "sdn.cozystack.io/v1alpha1"],
  [PLAN, BACKUPS_API_VERSION],
]);

/** The kinds that the platform makes for a Tenant, mostly from its switches. The model has no schema for them. */
export const TENANT_MODULES: readonly string[] = ["Etcd", "Info", "Ingress", "Monitoring", "SeaweedFS"];

/** Every API version in which a tenant stack has objects, that of the applications first. */
export const TENANT_API_VERSIONS: readonly string[] = [...new Set([API_VERSION, ...WITHOUT_CHART.values()])];

/** A kind that the model does not know is taken for an application. */
export function apiVersionOf(kind: string): string {
  return WITHOUT_CHART.get(kind) ?? API_VERSION;
}

/** Whether the kind is an application: the platform stores its objects as Helm releases. */
export function hasChart(kind: string): boolean {
  return !WITHOUT_CHART.has(kind);
}

/** Whether objects of this type belong to the tenant, as opposed to a managed cluster. */
export function isTenantType({ apiVersion, kind }: ObjectType): boolean {
  return [API_GROUP, groupOf(apiVersionOf(kind))].includes(groupOf(apiVersion));
}
