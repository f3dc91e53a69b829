import { execFile } from "node:child_process";
import { isDeepStrictEqual, promisify } from "node:util";
import { parse } from "yaml";
import { childOf, isFields } from "../../../core/basics/values";
import { toolPath } from "../../tools";
import { type ApiRequest, badRequest, StatusError } from "./request";

export const PATCH_TYPES = {
  json: "application/json-patch+json",
  merge: "application/merge-patch+json",
  apply: "application/apply-patch+yaml",
  strategic: "application/strategic-merge-patch+json",
} as const;

export function parseBody({ body, headers }: ApiRequest): unknown {
  try {
    return headers["content-type"]?.includes("yaml") ? parse(body) : JSON.parse(body);
  } catch {
    throw badRequest("the body of the request is neither JSON nor YAML");
  }
}

/**
 * The object with the request's patch applied. A spec has no merge keys, so merge, apply and strategic patches are
 * alike.
 */
export async function patched(object: object, request: ApiRequest): Promise<unknown> {
  const type = request.headers["content-type"];
  if (type === PATCH_TYPES.json) return jsonPatched(object, request.body);
  if (type === PATCH_TYPES.apply && request.query.get("force") !== "true") refuseConflict(object, parseBody(request));
  if (Object.values(PATCH_TYPES).some((known) => known === type)) return merged(object, parseBody(request));
  throw new StatusError(415, "UnsupportedMediaType", "the body of the request was in an unknown format");
}

/** Refuses a server-side apply that changes a value. No managedFields are stored, so every value has another owner. */
function refuseConflict(current: unknown, applied: unknown, path = ""): void {
  if (isFields(applied)) {
    for (const [key, value] of Object.entries(applied)) refuseConflict(childOf(current, key), value, `${path}.${key}`);
  } else if (current !== undefined && !isDeepStrictEqual(current, applied)) {
    throw new StatusError(409, "Conflict", `Apply failed with 1 conflict: conflict with "before-first-apply": ${path}`);
  }
}

/** Applies a JSON merge patch (RFC 7386). */
function merged(target: unknown, patch: unknown): unknown {
  if (!isFields(patch)) return patch;
  const kept = Object.entries(isFields(target) ? target : {}).filter(([key]) => !Object.hasOwn(patch, key));
  const set = Object.entries(patch).filter(([, value]) => value !== null);
  return Object.fromEntries([...kept, ...set.map(([key, value]) => [key, merged(childOf(target, key), value)])]);
}

/**
 * Applies a JSON patch with kubectl, which uses the real server's library. Such patches are rare, so speed is no issue.
 */
async function jsonPatched(object: object, patch: string): Promise<unknown> {
  const args = ["patch", "--local", "--filename=-", "--type=json", `--patch=${patch}`, "--output=json"];
  const running = promisify(execFile)(toolPath("kubectl"), args, { env: { KUBECONFIG: "/dev/null" } });
  running.child.stdin?.on("error", () => undefined).end(JSON.stringify(object));
  try {
    return JSON.parse((await running).stdout);
  } catch {
    throw new StatusError(422, "Invalid", "the server rejected our request due to an error in our request");
  }
}
