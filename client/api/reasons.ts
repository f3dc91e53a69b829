import { STATUS_CODES } from "node:http";
import type { Answer } from "./session";

/** Why a call has failed. Callers decide by this, and never by the words of an error. */
export type Reason =
  /** The API's own "not found" for the object that was asked for. Nothing else proves that an object is not there. */
  | "absent"
  /** The API has no such group, version or kind. */
  | "unserved"
  | "forbidden"
  | "signedOut"
  /** Someone else has written the object since it was read. */
  | "conflict"
  /** The API has understood the request, and turns it down. */
  | "refused"
  /** There is no answer, or none that says anything about the object. */
  | "unavailable";

interface Status {
  readonly kind?: string;
  readonly reason?: string;
  readonly message?: string;
  readonly details?: { readonly name?: string };
}

const REASONS: Readonly<Record<number, Reason>> = {
  ...{ 400: "refused", 401: "signedOut", 403: "forbidden" },
  ...{ 404: "unserved", 409: "conflict", 422: "refused" },
};

/** The reason of an answer that is no success, and the words that kubectl has for it. */
export function describeAnswer({ status, text }: Answer, path: string): { reason: Reason; output: string } {
  const said = parseStatus(text);
  const name = said?.reason || (STATUS_CODES[status] ?? String(status)).replaceAll(" ", "");
  const output = `Error from server (${name}): ${said?.message ?? text.trim().slice(0, 200)}`;
  const isAboutObject = said?.details?.name !== undefined && path.endsWith(`/${encodeURIComponent(said.details.name)}`);
  if (status === 404 && isAboutObject) return { reason: "absent", output };
  // This is how the API itself answers for a path that it lacks. Any other 404 is from something in front of it.
  if (status === 404 && !said && text.trim() !== "404 page not found") return { reason: "unavailable", output };
  return { reason: REASONS[status] ?? "unavailable", output };
}

function parseStatus(text: string): Status | undefined {
  try {
    const status = JSON.parse(text) as Status;
    return status.kind === "Status" ? status : undefined;
  } catch {
    return undefined;
  }
}

/** kubectl's words for what Node reports by a code, so that one table explains the failures of both. */
const SILENCES: readonly (readonly [code: RegExp, words: string])[] = [
  [/^CERT_HAS_EXPIRED|^CERT_NOT_YET_VALID/, "x509: certificate has expired or is not yet valid"],
  [/^ERR_TLS_CERT_ALTNAME/, "x509: certificate is not valid for this address"],
  [/CERT|^UNABLE_TO_VERIFY|^ERR_OSSL/, "x509: certificate signed by unknown authority"],
  [/^(ENOTFOUND|EAI_AGAIN)/, "no such host"],
  [/^ETIMEDOUT/, "i/o timeout"],
  [/^E(HOST|NET)UNREACH/, "no route to host"],
  [/^ECONNREFUSED/, "connection refused"],
  [/^(ECONNRESET|EPIPE)/, "connection reset"],
];

/** Why a request got no answer. */
export function describeSilence(error: unknown, timeoutSeconds: number): string {
  const { name, code = "", message } = error as NodeJS.ErrnoException;
  if (name === "AbortError") return `no answer within ${timeoutSeconds} seconds`;
  return SILENCES.find(([pattern]) => pattern.test(code))?.[1] ?? message;
}

/** The reason of a failure of kubectl or of a login plugin, which report only text. */
export function findReason(output: string): Reason {
  if (/\(Forbidden\)/.test(output)) return "forbidden";
  if (/oidc discovery error/.test(output)) return "unavailable";
  if (/\(Unauthorized\)|getting credentials|Please (visit|enter)/.test(output)) return "signedOut";
  return /\((Invalid|BadRequest)\)|is invalid/.test(output) ? "refused" : "unavailable";
}
