import type { IncomingHttpHeaders } from "node:http";

/** A request for a resource, which kube-apiserver has authorized and passed on. */
export interface ApiRequest {
  readonly method: string;
  readonly plural: string;
  /** Absent in a request for all namespaces. */
  readonly namespace?: string;
  readonly name?: string;
  readonly query: URLSearchParams;
  readonly headers: IncomingHttpHeaders;
  readonly body: string;
  readonly user: { readonly name: string; readonly groups: readonly string[] };
  /** Aborts when the client goes away. */
  readonly signal: AbortSignal;
}

/** One document, or the events of a watch. */
export type Answer = { readonly code?: number; readonly body: object } | { readonly events: AsyncIterable<object> };

/** A refusal, which the client gets as a Kubernetes `Status`. */
export class StatusError extends Error {
  constructor(
    readonly code: number,
    /** Absent in the 500s of Cozystack's server. */
    readonly reason: string | undefined,
    message: string,
    readonly details?: object,
  ) {
    super(message);
  }

  status(): object {
    const { code, reason, message, details } = this;
    return { kind: "Status", apiVersion: "v1", metadata: {}, status: "Failure", message, reason, details, code };
  }
}

export function badRequest(message: string): StatusError {
  return new StatusError(400, "BadRequest", message);
}

export function notFound(group: string, plural: string, name: string): StatusError {
  return new StatusError(404, "NotFound", `${plural}.${group} "${name}" not found`, { name, group, kind: plural });
}

export function noSuchResource(): StatusError {
  return new StatusError(404, "NotFound", "the server could not find the requested resource");
}

export function methodNotAllowed(): StatusError {
  const message = "the server does not allow this method on the requested resource";
  return new StatusError(405, "MethodNotAllowed", message);
}

export function isWatch({ query }: ApiRequest): boolean {
  return ["true", "1"].includes(query.get("watch") ?? "");
}
