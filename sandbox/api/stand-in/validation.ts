import { isFields } from "../../../core/basics/values";
import { API_GROUP, API_VERSION } from "../../../core/platform/devspace";
import type { Kind } from "../../../core/platform/kind";
import { type Application, childNamespace } from "./conversion";
import { type ApiRequest, badRequest, StatusError } from "./request";

const LONGEST_RELEASE_NAME = 53;
const LONGEST_NAMESPACE = 63;
const TOP_LEVEL_FIELDS = ["apiVersion", "kind", "metadata", "spec", "status", "appVersion"];

/** Decodes the object of a write request. Its spec is checked only for the keys that Cozystack reserves. */
export function decode(kind: Kind, document: unknown, { namespace, name, query }: ApiRequest): Application {
  if (!isFields(document)) throw badRequest("the body of the request is not an object");
  const object = { apiVersion: API_VERSION, kind: kind.kind, metadata: {}, ...document } as Application;
  if (object.apiVersion !== API_VERSION) {
    const message = `the API version in the data (${object.apiVersion}) does not match the expected API version`;
    throw badRequest(`${message} (${API_VERSION})`);
  }
  const unknown = Object.keys(document).find((key) => !TOP_LEVEL_FIELDS.includes(key));
  if (unknown && query.get("fieldValidation") === "Strict") {
    throw badRequest(`${kind.kind} cannot be handled: strict decoding error: unknown field "${unknown}"`);
  }
  const { metadata } = object;
  if (metadata.namespace && metadata.namespace !== namespace) {
    throw badRequest("the namespace of the provided object does not match the namespace sent on the request");
  }
  if (name !== undefined && metadata.name !== name) {
    throw badRequest(`the name of the object (${metadata.name}) does not match the name on the URL (${name})`);
  }
  if (object.spec != null && !isFields(object.spec)) throw badRequest("the spec is not an object");
  const reserved = Object.keys(object.spec ?? {}).find((key) => key.startsWith("_"));
  if (reserved) throw badRequest(`values key "${reserved}" is reserved (keys starting with '_' are not allowed)`);
  return object;
}

export function checkNewName(kind: Kind, namespace: string, name = ""): void {
  const problem = nameProblem(kind, namespace, name);
  if (problem === undefined) return;
  const [field, message] = ["metadata.name", `${name ? `Invalid value: "${name}"` : "Required value"}: ${problem}`];
  const details = { name, group: API_GROUP, kind: kind.kind, causes: [{ field, message }] };
  throw new StatusError(
    422,
    "Invalid",
    `${kind.kind}.${API_GROUP} "${name}" is invalid: ${field}: ${message}`,
    details,
  );
}

function nameProblem({ kind, prefix }: Kind, namespace: string, name: string): string | undefined {
  if (name === "") return "name is required";
  if (kind === "Tenant" && !/^[a-z][a-z0-9]*$/.test(name)) {
    return "tenant names must start with a lowercase letter and contain only lowercase letters and digits";
  }
  if (!/^[a-z]([-a-z0-9]*[a-z0-9])?$/.test(name)) {
    return "a DNS-1035 label must consist of lower case alphanumeric characters or '-', and start with a letter";
  }
  const longest = LONGEST_RELEASE_NAME - prefix.length;
  if (name.length > longest) return `must be no more than ${longest} characters (release prefix "${prefix}")`;
  if (kind === "Tenant" && childNamespace(namespace, name).length > LONGEST_NAMESPACE) {
    return `computed tenant namespace exceeds the ${LONGEST_NAMESPACE}-character Kubernetes namespace limit`;
  }
  return undefined;
}
