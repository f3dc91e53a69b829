import type { Deployed } from "./subject";
import { UserError } from "../basics/user-error";
import { type Fields, isFields, isList, valueAt } from "../basics/values";
import { parseYaml } from "../yaml/parse";

/** The object that the attributes of a `kubectl_manifest` in a state describe. */
export function deployedManifest(address: string, attributes: Fields): Deployed {
  const body = parseYaml(textOf(attributes.yaml_body) ?? "", address);
  if (!isFields(body))
    throw new UserError(`${address} has no manifest in the state; remove it with \`terraform state rm\``);
  return {
    apiVersion: String(body.apiVersion),
    kind: String(body.kind),
    name: String(valueAt(body, ["metadata", "name"])),
    namespace: textOf(attributes.override_namespace) ?? textOf(valueAt(body, ["metadata", "namespace"])),
    body,
    sensitiveFields: textsOf(attributes.sensitive_fields),
    uid: textOf(attributes.uid),
    fingerprint: textOf(attributes.yaml_incluster),
  };
}

export function textOf(value: unknown): string | undefined {
  return typeof value === "string" && value !== "" ? value : undefined;
}

export function textsOf(value: unknown): string[] {
  return isList(value) ? value.map(String) : [];
}
