/** The roles of a tenant, weakest first. Each is held by the group `<namespace>-<role>`. */
export const ROLES = ["view", "use", "admin", "super-admin"] as const;
export type Role = (typeof ROLES)[number];

/** One user for each role, who holds it in every tenant, and one who is in no group. */
export const USERS = [...ROLES, "outsider"] as const;
export type User = (typeof USERS)[number];

export const DEFAULT_USER: User = "admin";

/** The variable that chooses which user the stand-in plugin signs in as. */
export const USER_VARIABLE = "DEVSPACE_SANDBOX_USER";

export function isUser(name: string): name is User {
  return USERS.includes(name as User);
}

export function groupOf(tenant: string, role: Role): string {
  return `${tenant}-${role}`;
}

/** The user name of a tenant's own service account. */
export function serviceAccountOf(tenant: string): string {
  return `system:serviceaccount:${tenant}:${tenant}`;
}

/** A user's groups. An unknown name counts as an admin, so that an app's own password grant works unchanged. */
export function keycloakGroupsOf(username: string, tenants: readonly string[]): string[] {
  const user = isUser(username) ? username : DEFAULT_USER;
  return user === "outsider" ? [] : tenants.map((tenant) => groupOf(tenant, user));
}
