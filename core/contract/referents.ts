import { isFields } from "../basics/values";
import { objectKey } from "./keys";
import { MISSING_OUTPUT, outputKey, type ReferencesResult, type Referent } from "./reference-hooks";
import type { StackDescription } from "./stack-description";
import type { LiveObject } from "../kubernetes/live-object";
import { absenceMessage } from "../platform/absence";
import { findKind } from "../platform/catalogue";
import { describeOutput, readOutput } from "../platform/outputs/named-outputs";
import { instanceOf } from "../platform/outputs/outputs";

/** Looks up what a stack refers to among the `live` objects of those kinds. */
export function resolveReferents(
  { name: stack, tenant, platform }: Pick<StackDescription, "name" | "tenant" | "platform">,
  referents: readonly Referent[],
  live: ReadonlyMap<string, LiveObject>,
): ReferencesResult {
  const values: Record<string, string> = {};
  const problems = new Set<string>();
  for (const { kind: kindName, name, outputs } of referents) {
    const key = objectKey(kindName, name);
    const [object, kind] = [live.get(key), findKind(kindName)];
    if (!object) problems.add(absenceMessage(kindName, name, tenant, namesOfKind(kindName, live)));
    if (object?.metadata.deletionTimestamp) problems.add(`${key} is being deleted; ask its owner what replaces it`);
    // `destroy` goes on after a refusal, and still evaluates what uses these.
    for (const output of outputs) values[outputKey(key, output)] = MISSING_OUTPUT;
    if (!object || !kind) continue;
    const instance = instanceOf(kind, name, isFields(object.spec) ? object.spec : {}, platform);
    for (const output of outputs) {
      const value = readOutput(kind, instance, output);
      if (value !== undefined) values[outputKey(key, output)] = value;
      else
        problems.add(`${key} has no ${describeOutput(output)}; correct the code, or ask the object's owner to add it`);
    }
  }
  // Terraform does not wrap an indented line.
  const refusal =
    problems.size > 0 ? [`${stack} refers to something that is not there:`, ...problems].join("\n  ") : "";
  return { ...values, refusal };
}

export function namesOfKind(kind: string, live: ReadonlyMap<string, LiveObject>): string[] {
  return [...live.values()].filter((object) => object.kind === kind).map(({ metadata }) => metadata.name);
}
