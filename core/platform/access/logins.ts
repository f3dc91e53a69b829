import { UserError } from "../../basics/user-error";
import { type Fields, valueAt } from "../../basics/values";
import { listOf } from "../../basics/wording";
import type { Instance, Kind } from "../kind";
import { keysOf } from "../kinds/common/edits";
import { type Login, loginFormProblems, loginProblems } from "../outputs/binding";

export interface ServiceObject {
  readonly kind: Kind;
  readonly instance: Instance<Fields>;
}

/** The login for one of several objects. What the flags leave open must have only one answer. */
export function chooseLogin(object: ServiceObject, flags: Login, all: readonly ServiceObject[]): Login {
  const { kind, instance } = object;
  const key = `${kind.kind}/${instance.name}`;
  const only = (prop: keyof Login, choices: readonly string[]): string | undefined => {
    if (choices.length <= 1) return choices[0];
    throw new UserError(`${key} needs --${prop}; use ${listOf(choices, "or")}`, "local-development.md");
  };
  const given = (prop: keyof Login): string | undefined =>
    isMeantFor(object, prop, flags, all) ? flags[prop] : undefined;

  const named = given("database");
  const users = declared(object, "user") ?? [];
  const holders = users.filter((user) => named !== undefined && grantedDatabases(object, user).includes(named));
  const user = given("user") ?? only("user", holders.length > 0 ? holders : users);
  const login = { user, database: named ?? only("database", grantedDatabases(object, user)) };

  if (user === undefined && kind.signIn?.user === "required")
    throw new UserError(`${key} has no users; add one to its users, and deploy`);
  const [problem] = [...loginFormProblems(kind, login), ...loginProblems(kind, instance, login)];
  if (problem) throw new UserError(`--${problem.prop}: ${problem.message}`, "local-development.md");
  return login;
}

/** A flag is for the objects that declare its value. If none does, it is for the one that can best say what is wrong. */
function isMeantFor(object: ServiceObject, prop: keyof Login, flags: Login, all: readonly ServiceObject[]): boolean {
  const knowing = all.filter((other) => declared(other, prop)?.some((name) => name === flags[prop]));
  return knowing.length > 0
    ? knowing.includes(object)
    : object === (all.find((other) => declared(other, prop)) ?? all[0]);
}

/** The object's users or databases. `undefined` if its kind has none. */
function declared({ kind, instance }: ServiceObject, prop: keyof Login): string[] | undefined {
  const { signIn } = kind;
  const field = prop === "user" ? signIn?.user && "users" : signIn?.databases;
  return field === undefined ? undefined : keysOf(instance.spec[field]);
}

function grantedDatabases({ kind, instance: { spec } }: ServiceObject, user: string | undefined): string[] {
  const field = kind.signIn?.databases;
  if (field === undefined) return [];
  const holders = (database: string): unknown[] =>
    Object.values(valueAt(spec, [field, database, "roles"]) ?? {}).flat();
  return keysOf(spec[field]).filter((database) => holders(database).includes(user));
}
