import { childOf, type Fields, valueAt } from "../../basics/values";
import { bindingKeys, type Login, sourceOf } from "./binding";
import { connectionUri } from "./connection-uri";
import type { Instance, Kind } from "../kind";
import { endpointOf } from "./outputs";

type Values = Readonly<Record<string, string>>;

/**
 * The contents of a binding's Secret. `stored` is what the Secret of `sourceOf` holds.
 * The result is `undefined` while the platform has not written all of that.
 */
export function bindingValues(
  kind: Kind,
  instance: Instance<Fields>,
  tenant: string,
  login: Login,
  stored: Values = {},
): Values | undefined {
  const { signIn } = kind;
  const source = sourceOf(kind, instance, login);
  const read = (key: string): string => textOf(childOf(stored, key));
  const passwordKey = source?.keyedByUser ? (login.user ?? "") : "password";
  // Prefer the spec's password: the chart copies it to the Secret, which may lag behind.
  const given = textOf(valueAt(instance.spec, ["users", login.user ?? "", "password"]));
  const password = given || read(passwordKey);
  const user = login.user ?? read("username");

  const service = kind.services?.(instance).primary;
  const endpoint = service && endpointOf(service, tenant);
  const server = endpoint && kind.uri && { scheme: kind.uri.scheme, endpoint, query: signIn?.query?.(instance.spec) };
  const copies = (signIn?.copies ?? []).map((key) => [key, read(key)] as const);
  if (source && (signIn?.copies ? copies.some(([, value]) => value === "") : password === "")) return undefined;

  const all = {
    ...{ host: endpoint?.host, port: String(endpoint?.port), user, password },
    uri: server && connectionUri({ ...server, user, password, database: login.database }),
    ...Object.fromEntries(copies),
  };
  return Object.fromEntries(bindingKeys(kind).map((key) => [key, textOf(childOf(all, key))]));
}

function textOf(value: unknown): string {
  return typeof value === "string" ? value : "";
}
