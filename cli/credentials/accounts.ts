import { connectionUri } from "../../core/platform/outputs/connection-uri";
import type { Kind } from "../../core/platform/kind";
import type { Endpoint } from "../../core/platform/outputs/outputs";
import type { Fields } from "../../core/basics/values";

export interface SecretContents {
  readonly name: string;
  readonly values: Readonly<Record<string, string>>;
}

export interface Account {
  /** `null` for a service that needs only a password. */
  readonly user: string | null;
  readonly password: string;
  /** A connection string for each database that the user may use, or else a single string for the server. */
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
      const granted = [...new Set(user === null ? [] : uri.databases?.(spec, user))];
      const connections = (granted.length > 0 ? granted : [undefined]).map((database) => ({
        database: database ?? null,
        uri: connectionUri({ scheme: uri.scheme, endpoint, user: user ?? "", password, database }),
      }));
      return { user, password, connections };
    });
}
