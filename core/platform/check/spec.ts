import type { Check, Kind } from "../kind";
import { errorAt, type Problem, warningAt } from "../../basics/problem";
import { atLeast, type Platform } from "../releases";
import { defaultOn, type Field, fieldAt, fieldOf, mapFields } from "../schema/field";
import { effectiveSpec, guarded, ifKnown, mergedSpec, Unknown, withoutHarmlessNulls } from "../spec";
import { Deferred, type Fields, formatPath, hasDeferred, isList, valueAt, withValueAt } from "../../basics/values";
import { quote } from "../../basics/wording";
import { checkFacts } from "./facts";
import { checkTypes } from "./types";

/** Everything that is wrong with a spec as it would be sent, with at most one error for each field. */
export function checkSpec(
  kind: Kind,
  name: string,
  written: Fields,
  platform: Platform,
  namespace?: string,
): Problem[] {
  const root = fieldOf(kind.schema);
  const merged = mergedSpec(kind, written, platform);
  const ofFields = [...checkTypes(kind.schema, merged, platform), ...checkFacts(root, merged, platform)];

  // The rules still run, so that everything is reported at once, but they skip the fields that already have an error.
  const unsound = ofFields.filter(({ severity, path }) => severity === "error" && fieldAt(root, path));
  const effective = effectiveSpec(kind, written, platform);
  const isAllKnown = unsound.length === 0 && !hasDeferred(written);
  const spec = isAllKnown ? effective : withUnknownsGuarded(root, effective, unsound);

  return withoutRepeats([
    ...ofFields.map((problem) => ({ ...problem, path: ["spec", ...problem.path] })),
    ...runRules(kind, { name, namespace, platform }, withoutHarmlessNulls(kind, written), spec),
  ]);
}

function withUnknownsGuarded(root: Field, effective: Fields, unsound: readonly Problem[]): Fields {
  const marked = unsound
    .toSorted((a, b) => b.path.length - a.path.length)
    .reduce((spec, { path }) => withValueAt(spec, path, new Unknown()), mapFields(root, effective, hideStraySecret));
  return guarded(marked as Fields);
}

/** Rules may ask whether a secret field is set. A secret in any other field is as unknown as a token. */
function hideStraySecret(field: Field, value: unknown): unknown {
  return value instanceof Deferred && field.facts.secret === undefined ? new Unknown() : value;
}

type Subject = Pick<Check, "name" | "namespace" | "platform">;

function runRules(kind: Kind, subject: Subject, written: Fields, spec: Fields): Problem[] {
  const problems: Problem[] = [];
  const check: Check = {
    ...subject,
    isWritten: (path) => valueAt(written, path) !== undefined,
    isChosen: (path) => {
      const [value, field] = [valueAt(written, path), fieldAt(fieldOf(kind.schema), path)];
      return value !== undefined && value !== "" && value !== (field && defaultOn(field, subject.platform));
    },
    error: (path, message) => problems.push(errorAt(["spec", ...path], message)),
    warn: (id, path, message) => problems.push(warningAt(id, ["spec", ...path], message)),
    refuseName: (message, id) => {
      const path = ["metadata", "name"];
      problems.push(id === undefined ? errorAt(path, message) : warningAt(id, path, message));
    },
    each: (entries: object, visit: (item: never, key: never) => void) => {
      for (const key of Object.keys(entries)) {
        ifKnown(() => visit((entries as Fields)[key] as never, (isList(entries) ? Number(key) : key) as never));
      }
    },
  };
  checkNameLength(kind, spec, check);
  for (const rule of kind.rules) ifKnown(() => rule(spec, check));
  return problems;
}

/** Reports one of the limits that the name exceeds: an error before a warning, and then the lowest limit. */
function checkNameLength(kind: Kind, spec: Fields, check: Check): void {
  const passed = (kind.nameLimits ?? [])
    .filter(({ since }) => since === undefined || atLeast(check.platform, since))
    .filter(({ longest, only }) => check.name.length > longest && ifKnown(() => only?.applies(spec) ?? true))
    .toSorted((a, b) => a.longest - b.longest);
  const limit = passed.find(({ isCertain }) => isCertain) ?? passed[0];
  if (!limit) return;
  const past = `past ${limit.longest}${limit.only ? ` ${limit.only.wording}` : ""}`;
  check.refuseName(
    `${quote(check.name)} has ${check.name.length} characters, and ${past} ${limit.consequence}; shorten it`,
    limit.isCertain ? undefined : "long-name",
  );
}

/** Keeps each field's first error. A field's warnings are kept only if it has no error. */
export function withoutRepeats(problems: readonly Problem[]): Problem[] {
  if (problems.length < 2) return [...problems];
  const firstErrors = new Map<string, Problem>();
  for (const problem of problems.toReversed()) {
    if (problem.severity === "error") firstErrors.set(formatPath(problem.path), problem);
  }
  return problems.filter((problem) => (firstErrors.get(formatPath(problem.path)) ?? problem) === problem);
}
