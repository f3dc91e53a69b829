import { API_GROUP } from "../../platform/devspace";
import type { Kind } from "../../platform/kind";
import { UserError } from "../../platform/user-error";
import type { ApiClient, Manifest } from "../api-client";
import { type Role, ROLES } from "../users";
import { CORE_GROUP } from "./kinds";

const RBAC = "rbac.authorization.k8s.io";
const TENANT_LABEL = "sandbox.devspace/tenant";
const READ = ["get", "list", "watch"];
const QUOTA = { "limits.cpu": "64", "limits.memory": "256Gi", "requests.storage": "2Ti" };

export function checkTenantName(name: string): void {
  if (/^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$/.test(name)) return;
  throw new UserError(
    `the tenant ${JSON.stringify(name)} is not a namespace's name. ` +
      "Use at most 63 lower-case letters, digits and inner hyphens, as in tenant-acme.",
  );
}

export async function installRoles(api: ApiClient, kinds: readonly Kind[]): Promise<void> {
  const view = [
    { apiGroups: [API_GROUP], resources: ["*"], verbs: READ },
    { apiGroups: [""], resources: ["pods", "services", "endpoints", "events", "resourcequotas"], verbs: READ },
    { apiGroups: ["networking.k8s.io"], resources: ["ingresses"], verbs: READ },
  ];
  // The Secrets themselves are opened for each object, by `secretAccess`.
  const use = [...view, { apiGroups: [CORE_GROUP], resources: ["tenantsecrets"], verbs: READ }];
  const creatable = kinds.filter((kind) => !kind.needsSuperAdmin).map((kind) => kind.plural);
  const admin = [
    ...use,
    { apiGroups: [API_GROUP], resources: creatable, verbs: ["create", "update", "patch", "delete"] },
    { apiGroups: [""], resources: ["pods", "services"], verbs: ["delete"] },
  ];
  const rules: Record<Role, object[]> = {
    view,
    use,
    admin,
    "super-admin": [...admin, { apiGroups: [API_GROUP], resources: ["*"], verbs: ["*"] }],
  };
  for (const role of ROLES) {
    const metadata = { name: `cozy:tenant:${role}` };
    await api.apply({ apiVersion: `${RBAC}/v1`, kind: "ClusterRole", metadata, rules: rules[role] });
  }
}

export async function createTenant(api: ApiClient, namespace: string): Promise<void> {
  const labels = { [TENANT_LABEL]: "true" };
  await api.apply({ apiVersion: "v1", kind: "Namespace", metadata: { name: namespace, labels } });
  const metadata = { name: "tenant-quota", namespace };
  const quota = { apiVersion: "v1", kind: "ResourceQuota", metadata, spec: { hard: QUOTA } };
  const manifests = [
    quota,
    { apiVersion: "v1", kind: "ServiceAccount", metadata: { name: namespace, namespace } },
    ...ROLES.map((role) => binding(namespace, "ClusterRole", `cozy:tenant:${role}`, [role])),
  ];
  await Promise.all(manifests.map((manifest) => api.apply(manifest)));
  const used = Object.fromEntries(Object.keys(QUOTA).map((resource) => [resource, "0"]));
  await api.merge(`/api/v1/namespaces/${namespace}/resourcequotas/${metadata.name}/status`, {
    status: { hard: QUOTA, used },
  });
}

export async function listTenants(api: ApiClient): Promise<string[]> {
  const namespaces = await api.list(`/api/v1/namespaces?labelSelector=${TENANT_LABEL}`);
  return namespaces.map(({ metadata }) => metadata.name);
}

/** Lets `use` and the roles above it read a release's Secrets, by exact name only. */
export function secretAccess(namespace: string, release: string, secrets: readonly string[]): Manifest[] {
  const name = `${release}-dashboard-resources`;
  const rules = [{ apiGroups: [""], resources: ["secrets"], resourceNames: secrets, verbs: READ }];
  return [
    { apiVersion: `${RBAC}/v1`, kind: "Role", metadata: { name, namespace }, rules },
    binding(namespace, "Role", name, ["use", "admin", "super-admin"]),
  ];
}

function binding(namespace: string, kind: string, name: string, roles: readonly Role[]): Manifest {
  const groups = roles.map((role) => ({ apiGroup: RBAC, kind: "Group", name: `${namespace}-${role}` }));
  const serviceAccount = { kind: "ServiceAccount", name: namespace, namespace };
  return {
    apiVersion: `${RBAC}/v1`,
    kind: "RoleBinding",
    metadata: { name, namespace },
    roleRef: { apiGroup: RBAC, kind, name },
    subjects: roles.includes("super-admin") ? [...groups, serviceAccount] : groups,
  };
}
