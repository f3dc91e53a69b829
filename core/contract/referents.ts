import { type Fields, isFields } from "../basics/values";
import { objectKey } from "./keys";
import { MISSING_OUTPUT, outputKey, type ReferencesResult, type Referent } from "./reference-hooks";
import type { StackDescription } from "./stack-description";
import type { LiveObject } from "../kubernetes/live-object";
import { absenceMessage } from "../platform/absence";
import { findKind } from "../platform/catalogue";
import type { Instance, Kind } from "../platform/kind";
import { loginProblems } from "../platform/outputs/binding";
import { describeOutput, readOutput } from "../platform/outputs/named-outputs";
import { instanceOf } from "../platform/outputs/outputs";

type Home = Pick<StackDescription, "name" | "tenant" | "platform">;

/** Looks up what a stack refers to among the `live` objects of those kinds. */
export function resolveReferents(
  home: Home,
  referents: readonly Referent[],
  live: ReadonlyMap<string, LiveObject>,
): ReferencesResult {
  const values: Record<string, string> = {};
  for (const referent of referents) {
    const key = objectKey(referent.kind, referent.name);
    const found = findInstance(home, referent, live);
    // `destroy` goes on after a refusal, and still evaluates what uses these.
    for (const output of referent.outputs)
      values[outputKey(key, output)] = (found && readOutput(...found, output)) ?? MISSING_OUTPUT;
  }
  const problems = new Set(referents.flatMap((referent) => findReferentProblems(home, referent, live)));
  // Terraform does not wrap an indented line.
  const refusal =
    problems.size > 0 ? [`${home.name} refers to something that is not there:`, ...problems].join("\n  ") : "";
  return { ...values, refusal };
}

/** What the live object lacks of what a stack needs of it. */
export function findReferentProblems(home: Home, referent: Referent, live: ReadonlyMap<string, LiveObject>): string[] {
  const { kind, name, outputs, login } = referent;
  const key = objectKey(kind, name);
  const [object, found] = [live.get(key), findInstance(home, referent, live)];
  if (!object) return [absenceMessage(kind, name, home.tenant, namesOfKind(kind, live))];
  return [
    ...(object.metadata.deletionTimestamp ? [`${key} is being deleted; ask its owner what replaces it`] : []),
    ...outputs
      .filter((output) => found && readOutput(...found, output) === undefined)
      .map(
        (output) => `${key} has no ${describeOutput(output)}; correct the code, or ask the object's owner to add it`,
      ),
    ...(found && login ? loginProblems(...found, login) : []).map(({ prop, message }) => `its ${prop} ${message}`),
  ];
}

function findInstance(
  { platform }: Home,
  { kind: kindName, name }: Referent,
  live: ReadonlyMap<string, LiveObject>,
): [Kind, Instance<Fields>] | undefined {
  const [object, kind] = [live.get(objectKey(kindName, name)), findKind(kindName)];
  return object && kind && [kind, instanceOf(kind, name, isFields(object.spec) ? object.spec : {}, platform)];
}

export function namesOfKind(kind: string, live: ReadonlyMap<string, LiveObject>): string[] {
  return [...live.values()].filter((object) => object.kind === kind).map(({ metadata }) => metadata.name);
}
