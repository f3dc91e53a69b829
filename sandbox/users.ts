/** The roles of a tenant, weakest first. Each is held by the group `<namespace>-<role>`. */
export const ROLES = ["view", "use", "admin", "super-admin"] as const;
export type Role = (typeof ROLES)[number];

/** One user for each role, who holds it in every tenant, and one who is in no group. */
export const USERS = [...ROLES, "outsider"] as const;
export type User = (typeof USERS)[number];

export const DEFAULT_USER: User = "admin";

/** Chooses as whom the stand-in plugin signs in. */
export const USER_VARIABLE = "DEVSPACE_SANDBOX_USER";

export function isUser(name: string): name is User {
  return USERS.includes(name as User);
}

/** Any other name can only come from an app's own password grant, which must work unchanged: it is an admin's. */
export function groupsOf(username: string, tenants: readonly string[]): string[] {
  const user = isUser(username) ? username : DEFAULT_USER;
  return user === "outsider" ? [] : tenants.map((tenant) => `${tenant}-${user}`);
}
