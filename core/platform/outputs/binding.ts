import { type Fields, valueAt } from "../../basics/values";
import { didYouMean, listOf, quote } from "../../basics/wording";
import type { Instance, Kind, ReadableSecret } from "../kind";
import { keysOf } from "../kinds/common/edits";
import { secretOfUser } from "./named-outputs";
import { ifKnown, unlessMalformed } from "../spec";

/** Whom a client signs in as, and to which database. */
export interface Login {
  readonly user?: string;
  readonly database?: string;
}

/** The keys of a binding's Secret. None means that the kind has nothing to connect to. */
export function bindingKeys(kind: Kind): string[] {
  const { signIn } = kind;
  const address = kind.services ? ["host", "port"] : [];
  if (!signIn) return address;
  return [...address, ...(signIn.copies ?? [...(signIn.user ? ["user"] : []), "password", "uri"])];
}

export interface LoginProblem {
  readonly prop: keyof Login;
  readonly message: string;
}

/** What is wrong with a login for any object of the kind. */
export function loginFormProblems(kind: Kind, { user, database }: Login): LoginProblem[] {
  const { signIn = {} } = kind;
  const problems: LoginProblem[] = [];
  if (user === undefined && (signIn.user === "required" || (signIn.databases && database !== undefined)))
    problems.push({ prop: "user", message: `is required for this ${kind.kind}; name one of its users` });
  if (user !== undefined && !signIn.user)
    problems.push({ prop: "user", message: `is set, but a ${kind.kind} has no users to bind; remove it` });
  if (database !== undefined && !signIn.databases)
    problems.push({ prop: "database", message: `is set, but a ${kind.kind} declares no databases; remove it` });
  return problems;
}

/** What is wrong with a login for this object. A check that needs the value of a token is left for the plan. */
export function loginProblems(kind: Kind, instance: Instance<Fields>, login: Login): LoginProblem[] {
  const judge = (prop: keyof Login, problemOf: typeof userProblem): LoginProblem[] => {
    const message = unlessMalformed(() => ifKnown(() => problemOf(kind, instance, login)));
    return message === undefined ? [] : [{ prop, message }];
  };
  return [...judge("user", userProblem), ...judge("database", databaseProblem)];
}

function userProblem(kind: Kind, instance: Instance<Fields>, { user }: Login): string | undefined {
  const [key, users] = [`${kind.kind}/${instance.name}`, keysOf(instance.spec.users)];
  if (user === undefined) {
    const hasOnlyUsers = kind.signIn && credentialsOf(kind, instance)?.keyedByUser && users.length > 0;
    return hasOnlyUsers ? `is required, since ${key} has users; use ${listOf(users, "or")}` : undefined;
  }
  if (!users.includes(user)) return `${quote(user)} is not a user of ${key}; ${remedyFor(user, users)}`;
  if (!kind.signIn?.hidesPasswords || valueAt(instance.spec, ["users", user, "password"])) return undefined;
  return `a tenant may not read the password that ${key} generates for ${quote(user)}; give that user a password: Secret.variable("name")`;
}

function databaseProblem(kind: Kind, { name, spec }: Instance<Fields>, { user, database }: Login): string | undefined {
  const field = kind.signIn?.databases;
  if (database === undefined || field === undefined) return undefined;
  const [key, databases] = [`${kind.kind}/${name}`, keysOf(spec[field])];
  if (!databases.includes(database))
    return `${quote(database)} is not in the ${field} of ${key}; ${remedyFor(database, databases)}`;
  if (user === undefined || !keysOf(spec.users).includes(user)) return undefined;
  const holders = Object.values(valueAt(spec, [field, database, "roles"]) ?? {}).flat();
  if (holders.includes(user)) return undefined;
  return `${quote(user)} has no role in ${quote(database)} of ${key}; add the user to its roles.admin or roles.readonly`;
}

function remedyFor(word: string, declared: readonly string[]): string {
  return declared.length > 0 ? didYouMean(word, declared) : "add it in the stack that declares the object";
}

function credentialsOf(kind: Kind, instance: Instance<Fields>): ReadableSecret | undefined {
  return kind.secrets?.(instance).credentials;
}

/** The platform's Secret that a binding reads. There is none where nobody signs in, or the password is in the spec. */
export function sourceOf(kind: Kind, instance: Instance<Fields>, { user }: Login): ReadableSecret | undefined {
  if (!kind.signIn) return undefined;
  const secret = user === undefined ? credentialsOf(kind, instance) : secretOfUser(kind, instance, user);
  return secret?.keys.length ? secret : undefined;
}
