import type { Endpoint } from "./outputs";

export interface UriParts {
  readonly scheme: string;
  readonly endpoint: Endpoint;
  /** Empty where a password alone signs in. */
  readonly user: string;
  /** Empty where nobody signs in. */
  readonly password: string;
  readonly database?: string;
  /** With its `?`. */
  readonly query?: string;
}

/** A connection string, with the user, the password and the database escaped. */
export function connectionUri({ scheme, endpoint, user, password, database, query = "" }: UriParts): string {
  const account = password === "" ? "" : `${percentEncoded(user)}:${percentEncoded(password)}@`;
  const path = database === undefined && query === "" ? "" : `/${percentEncoded(database ?? "")}`;
  return `${scheme}://${account}${endpoint.host}:${endpoint.port}${path}${query}`;
}

/** Like `encodeURIComponent`, but also encodes `!'()*`, which shells and some drivers misread. */
function percentEncoded(text: string): string {
  return encodeURIComponent(text).replace(/[!'()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`);
}
