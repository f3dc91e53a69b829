import { bodyJson } from "../../core/yaml/body-json";
import { LAST_APPLIED } from "../../core/kubernetes/exported";
import type { LiveObject } from "../../core/kubernetes/live-object";
import { assumeUnchanged, readTemplate } from "../../core/terraform/template";
import type { ObjectDescription } from "../../core/contract/stack-description";
import { revisionAnnotation, revisionIn } from "../../core/contract/annotations";
import { UserError } from "../../core/basics/user-error";
import { childOf, type Fields, isFields, mapValues, valueAt } from "../../core/basics/values";
import { parseYaml } from "../../core/yaml/parse";
import { terraformVariable } from "../../client/api/access";

/**
 * Whether a live object matches the code. `unknown`: it matches, except perhaps in values that only Terraform knows.
 */
export type RevisionMatch = "current" | "other" | "unknown";

/** The revision that a deploy last gave the object. */
export function deployedRevision(live: LiveObject): string | undefined {
  return revisionIn(live.metadata.annotations);
}

/** Whether the live object has the manifest that the code has now. `config` is the stack's cdk.tf.json. */
export function matchRevision(object: ObjectDescription, config: Fields, live: LiveObject): RevisionMatch {
  const annotations = live.metadata.annotations ?? {};
  if (object.revision !== undefined) return revisionAnnotation(object.revision) in annotations ? "current" : "other";
  if (deployedRevision(live) === undefined) return "other";

  // Only Terraform can compute this revision, so compare the known parts of the manifest with the last applied
  // manifest.
  const template = String(valueAt(config, ["resource", ...object.address.split("."), "yaml_body"]));
  const variables = mapValues(isFields(config.variable) ? config.variable : {}, (variable, name) =>
    childOf(variable, "type") === "string" ? terraformVariable(name) : undefined,
  );
  const wanted = ifReadable(() => readTemplate(template, object.key, variables));
  const sent = ifReadable(() => parseYaml(annotations[LAST_APPLIED] ?? "", object.key));
  if (!isFields(wanted) || !isFields(sent)) return "unknown";
  const [code, last] = [comparable(wanted), comparable(sent)];
  return bodyJson(assumeUnchanged(code, last)) === bodyJson(last) ? "unknown" : "other";
}

function ifReadable(read: () => unknown): unknown {
  try {
    return read();
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}

function comparable({ metadata, ...rest }: Fields): Fields {
  const annotations = Object.entries(childOf(metadata, "annotations") ?? {});
  return {
    ...rest,
    labels: childOf(metadata, "labels") ?? {},
    annotations: Object.fromEntries(annotations.filter(([key]) => !key.startsWith(revisionAnnotation("")))),
  };
}
