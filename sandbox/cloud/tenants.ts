import { KUBEVIRT_API } from "../../core/platform/access/machines";
import { API_GROUP } from "../../core/platform/devspace";
import type { Kind } from "../../core/platform/kind";
import { UserError } from "../../core/basics/user-error";
import type { ApiClient, Manifest, Resource } from "../api-client";
import { CORE_GROUP } from "../api/helm-release";
import { backupBindings } from "../backups/install";
import { groupOf, type Role, ROLES } from "../users";

const RBAC = "rbac.authorization.k8s.io";
const TENANT_LABEL = "sandbox.devspace/tenant";
/** Names the tenant whose etcd the namespace's Kubernetes clusters use. */
const ETCD_LABEL = "namespace.cozystack.io/etcd";
const READ = ["get", "list", "watch"];
const WRITE = ["create", "update", "patch", "delete"];
const SECURITY_GROUPS = { apiGroups: ["sdn.cozystack.io"], resources: ["securitygroups"] };
const QUOTA = { "limits.cpu": "64", "limits.memory": "256Gi", "requests.storage": "2Ti" };

export function checkTenantName(name: string): void {
  if (/^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$/.test(name)) return;
  throw new UserError(
    `the tenant ${JSON.stringify(name)} is not a namespace's name. ` +
      "Use at most 63 lower-case letters, digits and inner hyphens, as in tenant-acme.",
  );
}

/** The rules of each ClusterRole, by name. */
type RoleRules = Readonly<Record<string, readonly object[]>>;

export function standInRoles(kinds: readonly Kind[]): RoleRules {
  const view = [
    { apiGroups: [API_GROUP], resources: ["*"], verbs: READ },
    { ...SECURITY_GROUPS, verbs: READ },
    { apiGroups: [""], resources: ["pods", "services", "endpoints", "events", "resourcequotas"], verbs: READ },
    { apiGroups: ["networking.k8s.io"], resources: ["ingresses"], verbs: READ },
    { apiGroups: ["cozystack.io"], resources: ["workloadmonitors", "workloads"], verbs: READ },
  ];
  // `secretAccess` grants the Secrets themselves, for each object.
  const use = [...view, { apiGroups: [CORE_GROUP], resources: ["tenantsecrets"], verbs: READ }];
  const creatable = kinds.filter((kind) => !kind.needsSuperAdmin).map((kind) => kind.plural);
  const admin = [
    ...use,
    { apiGroups: [API_GROUP], resources: creatable, verbs: WRITE },
    { ...SECURITY_GROUPS, verbs: WRITE },
    { apiGroups: [""], resources: ["pods", "services"], verbs: ["delete"] },
  ];
  const superAdmin = [...admin, { apiGroups: [API_GROUP], resources: ["*"], verbs: ["*"] }];
  const rules: Record<Role, object[]> = { view, use, admin, "super-admin": superAdmin };
  return Object.fromEntries(ROLES.map((role) => [clusterRoleOf(role), rules[role]]));
}

/** Installs the tenants' roles, and what anyone who is signed in may read. */
export async function installRoles(api: ApiClient, roles: RoleRules): Promise<void> {
  const apiVersion = `${RBAC}/v1`;
  for (const name of ROLES.map(clusterRoleOf)) {
    await api.apply({ apiVersion, kind: "ClusterRole", metadata: { name }, rules: roles[name] });
  }
  const metadata = { name: "cozy:authenticated" };
  const rules = [
    { apiGroups: [CORE_GROUP], resources: ["tenantnamespaces"], verbs: READ },
    { apiGroups: ["cozystack.io"], resources: ["applicationdefinitions"], verbs: READ },
    { apiGroups: ["storage.k8s.io"], resources: ["storageclasses"], verbs: READ },
  ];
  await api.apply({ apiVersion, kind: "ClusterRole", metadata, rules });
  await api.apply({
    apiVersion,
    kind: "ClusterRoleBinding",
    metadata,
    roleRef: { apiGroup: RBAC, kind: "ClusterRole", ...metadata },
    subjects: [{ apiGroup: RBAC, kind: "Group", name: "system:authenticated" }],
  });
}

function clusterRoleOf(role: Role): string {
  return `cozy:tenant:${role}`;
}

export async function createTenant(api: ApiClient, namespace: string): Promise<void> {
  const labels = { [TENANT_LABEL]: "true", [ETCD_LABEL]: "tenant-root" };
  await api.apply({ apiVersion: "v1", kind: "Namespace", metadata: { name: namespace, labels } });
  const metadata = { name: "tenant-quota", namespace };
  const quota = { apiVersion: "v1", kind: "ResourceQuota", metadata, spec: { hard: QUOTA } };
  const manifests = [
    quota,
    { apiVersion: "v1", kind: "ServiceAccount", metadata: { name: namespace, namespace } },
    ...ROLES.map((role) => binding(namespace, "ClusterRole", clusterRoleOf(role), [role])),
    ...backupBindings(namespace),
    ...portForwardAccess(namespace),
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

export async function hasEtcd(api: ApiClient, tenant: string): Promise<boolean> {
  return Boolean((await api.find<Resource>(`/api/v1/namespaces/${tenant}`))?.metadata.labels?.[ETCD_LABEL]);
}

/** Lets a role and those above it read a release's Secrets, by exact name only. */
export function secretAccess(
  namespace: string,
  release: string,
  secrets: readonly string[],
  weakest: Role,
): Manifest[] {
  const name = `${release}-dashboard-resources`;
  const rules = [{ apiGroups: [""], resources: ["secrets"], resourceNames: secrets, verbs: READ }];
  return [
    { apiVersion: `${RBAC}/v1`, kind: "Role", metadata: { name, namespace }, rules },
    binding(namespace, "Role", name, ROLES.slice(ROLES.indexOf(weakest))),
  ];
}

/** Lets the role `use` and those above it port-forward to machines. As on the platform, the ServiceAccount may not. */
function portForwardAccess(namespace: string): Manifest[] {
  const name = "port-forward";
  const resources = ["virtualmachineinstances/portforward"];
  const rules = [{ apiGroups: [KUBEVIRT_API.group], resources, verbs: ["get", "update"] }];
  const { subjects, ...rest } = binding(namespace, "Role", name, ROLES.slice(ROLES.indexOf("use")));
  return [
    { apiVersion: `${RBAC}/v1`, kind: "Role", metadata: { name, namespace }, rules },
    { ...rest, subjects: subjects.filter(({ kind }) => kind === "Group") },
  ];
}

interface Binding extends Manifest {
  readonly subjects: readonly { readonly kind: string }[];
}

function binding(namespace: string, kind: string, name: string, roles: readonly Role[]): Binding {
  const groups = roles.map((role) => ({ apiGroup: RBAC, kind: "Group", name: groupOf(namespace, role) }));
  const serviceAccount = { kind: "ServiceAccount", name: namespace, namespace };
  return {
    apiVersion: `${RBAC}/v1`,
    kind: "RoleBinding",
    metadata: { name, namespace },
    roleRef: { apiGroup: RBAC, kind, name },
    subjects: roles.includes("super-admin") ? [...groups, serviceAccount] : groups,
  };
}
