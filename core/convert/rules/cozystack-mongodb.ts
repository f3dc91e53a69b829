import { isList, type Path } from "../../basics/values";
import { type Draft, spec } from "../draft";

const ROLES = new Map<unknown, string>([
  ["readWrite", "admin"],
  ["dbAdmin", "admin"],
  ["read", "readonly"],
]);

/** Roles were listed under each user, and are now listed under each database. */
export function moveMongoRoles(draft: Draft): void {
  for (const user of draft.pathsIn(spec("users"))) {
    const granted = draft.pathsIn([...user, "roles"]).filter((role) => grant(draft, String(user.at(-1)), role));
    for (const role of granted.reverse()) draft.take(role);
    draft.removeIfEmpty([...user, "roles"]);
    if (draft.has([...user, "roles"])) {
      const remedy = "list the user under admin or readonly of a database, then remove these roles";
      draft.error(
        [...user, "roles"],
        `only the roles readWrite, dbAdmin and read on a named db can be converted; ${remedy}`,
      );
    }
    if ((draft.get([...user, "db"]) ?? "admin") !== "admin") {
      draft.warn(
        [...user, "db"],
        "no longer exists, and every user signs in against the admin database; set authSource=admin in this user's clients",
      );
    }
    draft.take([...user, "db"]);
  }
}

function grant(draft: Draft, user: string, role: Path): boolean {
  const [database, level] = [draft.get([...role, "db"]), ROLES.get(draft.get([...role, "name"]))];
  if (typeof database !== "string" || level === undefined) return false;
  const path = spec("databases", database, "roles", level);
  const members = draft.get(path) ?? [];
  if (!isList(members)) return false;
  if (members.length === 0) draft.set(path, [user]);
  else if (!members.includes(user)) draft.set([...path, members.length], user);
  if (level === "admin") draft.advise(role, "readWrite and dbAdmin each become admin, which grants both");
  return draft.has(path);
}
