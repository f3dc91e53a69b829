import type { Kind } from "../../platform/kind";
import type { Endpoint } from "../../platform/outputs";
import type { Fields } from "../../platform/values";
import { addressOf } from "../status/live-outputs";

export interface SecretContents {
  readonly name: string;
  readonly values: Readonly<Record<string, string>>;
}

export interface Account {
  /** There is none where a password alone signs in. */
  readonly user: string | null;
  readonly password: string;
  /** One for each database that the user may use, or else one for the server. */
  readonly connections: readonly { readonly database: string | null; readonly uri: string }[];
}

/** The logins in an object's Secrets, with their connection strings. */
export function accountsOf(
  { uri }: Kind,
  spec: Fields,
  endpoint: Endpoint | undefined,
  secrets: readonly (SecretContents & { readonly keyedByUser?: boolean })[],
): Account[] {
  if (!uri || !endpoint) return [];
  const logins = secrets.flatMap(({ values, keyedByUser }): [string | null, string][] =>
    keyedByUser ? Object.entries(values) : [[values.username ?? null, values.password ?? ""]],
  );
  return logins
    .filter(([, password]) => password !== "")
    .map(([user, password]) => {
      const server = `${uri.scheme}://${percentEncoded(user ?? "")}:${percentEncoded(password)}@${addressOf(endpoint)}`;
      const databases = new Set(user === null ? [] : uri.databases?.(spec, user));
      const connections = [...databases].map((database) => ({
        database,
        uri: `${server}/${percentEncoded(database)}`,
      }));
      return { user, password, connections: connections.length > 0 ? connections : [{ database: null, uri: server }] };
    });
}

/** Also the marks that `encodeURIComponent` spares, which shells and some drivers trip over. */
function percentEncoded(text: string): string {
  return encodeURIComponent(text).replace(/[!'()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`);
}
