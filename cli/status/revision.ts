import { bodyJson } from "../../platform/body-json";
import { LAST_APPLIED } from "../../platform/exported";
import type { LiveObject } from "../../platform/live-object";
import { assumeUnchanged, readTemplate } from "../../platform/review/template";
import { type ObjectDescription, revisionAnnotation } from "../../platform/stack-description";
import { UserError } from "../../platform/user-error";
import { childOf, type Fields, isFields, mapValues, valueAt } from "../../platform/values";
import { parseYaml } from "../../platform/yaml/parse";
import { terraformVariable } from "../cluster/access";

/** `unknown`: the object agrees with the code as far as can be told without Terraform's variables. */
export type RevisionMatch = "current" | "other" | "unknown";

/** The revision that a deploy last gave the object. */
export function deployedRevision(live: LiveObject): string | undefined {
  const prefix = revisionAnnotation("");
  return Object.keys(live.metadata.annotations ?? {})
    .find((key) => key.startsWith(prefix))
    ?.slice(prefix.length);
}

/** Whether the live object has the manifest that the code has now. `config` is the stack's cdk.tf.json. */
export function matchRevision(object: ObjectDescription, config: Fields, live: LiveObject): RevisionMatch {
  const annotations = live.metadata.annotations ?? {};
  if (object.revision !== undefined) return revisionAnnotation(object.revision) in annotations ? "current" : "other";
  if (deployedRevision(live) === undefined) return "other";

  // Only Terraform can compute this revision, but what is known of the manifest can be held against the last one sent.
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
