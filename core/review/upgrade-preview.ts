import type { Problem } from "../basics/problem";
import { canonicalJson, Deferred, type Fields, formatPath, isFields, type Path, valueAt } from "../basics/values";
import { objectKey } from "../contract/keys";
import { PLAN } from "../platform/backups/api";
import { APPLICATION_REF, archiveConflicts, unmetNeeds } from "../platform/backups/needs";
import { checkBackupPlan } from "../platform/backups/plan";
import { findKind, isKindServed } from "../platform/catalogue";
import { checkSpec } from "../platform/check/spec";
import type { Kind } from "../platform/kind";
import { DISK, INSTANCE, partOf } from "../platform/kinds/machines/split";
import { virtualMachine } from "../platform/kinds/virtual-machine";
import { vmDisk } from "../platform/kinds/vm-disk";
import { vmInstance } from "../platform/kinds/vm-instance";
import { atLeast, type Platform, type Release, RELEASES, releaseOf } from "../platform/releases";
import { fieldOf, forEachField, isServed } from "../platform/schema/field";
import { completeSpec, effectiveSpec, guarded, ifKnown, unlessMalformed } from "../platform/spec";
import { type Consequence, type ReleaseChange, UPGRADE_EFFECTS, type UpgradeEffect } from "../platform/upgrades/change";
import { TO_1_5 } from "../platform/upgrades/to-1.5";
import { TO_1_6 } from "../platform/upgrades/to-1.6";
import { specOf } from "../terraform/subject";

/** What each release does beyond what its fields and rules say. A new release does not compile without an entry. */
const CHANGES: Record<Release, readonly ReleaseChange[]> = { "1.4": [], "1.5": TO_1_5, "1.6": TO_1_6 };

export interface UpgradeNote {
  readonly effect: UpgradeEffect;
  readonly object: string;
  readonly path: string | null;
  /** The release that brings it. */
  readonly release: Release;
  readonly message: string;
  readonly edit: string;
}

/** What `diff --platform` prints. As JSON it is public interface. */
export interface UpgradePreview {
  readonly stack: string;
  readonly from: Platform;
  readonly to: Platform;
  readonly notes: readonly UpgradeNote[];
  /** The objects of which the preview may miss something. */
  readonly unchecked: readonly { readonly object: string; readonly reason: string }[];
}

interface Stack {
  readonly name: string;
  readonly tenant: string;
  readonly platform: Platform;
}

type Released = Consequence & { readonly release: Release };

/** One object on its way from a release to the next. */
interface Step {
  readonly kind: Kind;
  readonly spec: Fields;
  readonly from: Platform;
  readonly to: Release;
}

/** What happens to a stack's manifests when the cloud goes to a later platform, release by release. */
export function previewUpgrade(stack: Stack, manifests: readonly Fields[], to: Platform): UpgradePreview {
  const objects = manifests.map((manifest) => {
    const name = String(valueAt(manifest, ["metadata", "name"]));
    return { manifest, name, key: objectKey(String(manifest.kind), name), kind: findKind(String(manifest.kind)) };
  });
  const notes = objects.flatMap(({ manifest, name, key, kind }) => {
    const ofPlan = manifest.kind === PLAN ? planConsequences(stack, manifest, manifests, to) : [];
    const found = kind ? consequencesOf(stack, kind, name, manifest, to) : ofPlan;
    return found.map(({ effect, path, release, message, edit }): UpgradeNote => {
      const place = path ? formatPath(["spec", ...path]) : null;
      return { effect, object: key, path: place, release, message, edit };
    });
  });
  const unchecked = objects.flatMap(({ manifest, key: object, kind }) => {
    if (manifest.kind === PLAN) return [];
    if (!kind) return [{ object, reason: "this package does not know its kind" }];
    return hasTokens(kind, manifest) ? [{ object, reason: "some of its values are known only to Terraform" }] : [];
  });
  const rank = ({ effect }: UpgradeNote): number => UPGRADE_EFFECTS.indexOf(effect);
  return { stack: stack.name, from: stack.platform, to, notes: notes.toSorted((a, b) => rank(a) - rank(b)), unchecked };
}

/** Secrets do not count, since no upgrade depends on one. */
function hasTokens(kind: Kind, manifest: Fields): boolean {
  let found = false;
  forEachField(fieldOf(kind.schema), specOf(manifest), (field, value) => {
    found ||= field.facts.secret === undefined && value instanceof Deferred;
  });
  return found;
}

function consequencesOf(
  { tenant, platform }: Stack,
  kind: Kind,
  name: string,
  manifest: Fields,
  target: Platform,
): Released[] {
  if (kind === virtualMachine && !isKindServed(kind, target)) {
    const stack = { name, tenant, platform: releaseOf(platform) };
    const parts = [
      ...consequencesOf(stack, vmDisk, name, partOf(DISK, manifest), target),
      ...consequencesOf(stack, vmInstance, name, partOf(INSTANCE, manifest), target),
    ];
    return [{ ...machineSplit(name), release: stack.platform }, ...parts];
  }
  const spec = specOf(manifest);
  const problemsOn = (on: Platform): Problem[] => checkSpec(kind, name, completeSpec(kind, spec, on), on, tenant);
  return stepByStep(platform, target, (from, to) => [
    ...newProblems(problemsOn, from, to),
    ...changedDefaults({ kind, spec, from, to }),
    ...declaredChanges({ kind, spec, from, to }),
  ]);
}

function stepByStep(
  start: Platform,
  target: Platform,
  find: (from: Platform, to: Release) => Consequence[],
): Released[] {
  const releases = RELEASES.filter((release) => atLeast(target, release) && !atLeast(start, release));
  return releases.flatMap((release, index) =>
    find(releases[index - 1] ?? start, release).map((consequence) => ({ ...consequence, release })),
  );
}

function machineSplit(name: string): Consequence {
  const [disk, instance] = [objectKey(vmDisk.kind, name), objectKey(vmInstance.kind, name)];
  return {
    effect: "rewritten",
    message: `Cozystack does not have this kind. Its migration stops the machine and makes ${disk} and ${instance} of it, with the same volume`,
    edit: `none; once both have replaced it in the cloud, set the stack's platform, adopt: ["${disk}", "${instance}"] and allowDestroy: ["${objectKey(virtualMachine.kind, name)}"]`,
  };
}

/** A backup plan has no chart. What it needs of the object that it backs up differs by release. */
function planConsequences(stack: Stack, plan: Fields, manifests: readonly Fields[], target: Platform): Released[] {
  const [kind, name] = ["kind", "name"].map((key) => valueAt(plan, [...APPLICATION_REF, key]));
  const backupClass = specOf(plan).backupClassName;
  const source = manifests.find((other) => other.kind === kind && valueAt(other, ["metadata", "name"]) === name);
  const problemsOn = (platform: Platform): Problem[] => {
    const needs = [unmetNeeds, archiveConflicts].flatMap((check) =>
      source ? check(String(kind), specOf(source), backupClass, platform) : [],
    );
    const key = objectKey(String(kind), String(name));
    return [
      ...checkBackupPlan(plan, platform),
      ...needs.map((need) => ({ ...need, message: `${key} ${need.message}` })),
    ];
  };
  return stepByStep(stack.platform, target, (from, to) => newProblems(problemsOn, from, to));
}

/** The errors and warnings that the next release has, and this one does not. */
function newProblems(on: (platform: Platform) => Problem[], from: Platform, to: Platform): Consequence[] {
  const idOf = (problem: Problem): string => canonicalJson([problem.path, "id" in problem ? problem.id : null]);
  const earlier = new Set(on(from).map(idOf));
  return on(to)
    .filter((problem) => !earlier.has(idOf(problem)))
    .map((problem) => {
      // Every message has the form "fault; remedy".
      const [, message = problem.message, edit = "none"] = /^(.*); (.*)$/s.exec(problem.message) ?? [];
      const path = problem.path[0] === "spec" ? problem.path.slice(1) : undefined;
      return { effect: effectOf(problem), path, message, edit };
    });
}

function effectOf(problem: Problem): UpgradeEffect {
  if (problem.severity === "warning") return problem.id === "no-effect" ? "ignored" : "warns";
  return /\bis ignored\b/.test(problem.message) ? "ignored" : "refused";
}

/** The fields that both releases have, that the code leaves out, and that get another value. */
function changedDefaults({ kind, spec, from, to }: Step): Consequence[] {
  const [before, after] = [effectiveSpec(kind, spec, from), effectiveSpec(kind, spec, to)];
  const found: Consequence[] = [];
  forEachField(fieldOf(kind.schema), before, (field, value, path) => {
    // A secret's default is a placeholder, which never worked.
    const isCompared = field.type !== "object" && field.type !== "map" && !field.facts.secret && isServed(field, from);
    if (!isCompared || valueAt(spec, path) !== undefined || !isFields(valueAt(after, path.slice(0, -1)))) return;
    const [old, next] = [canonicalJson(value), canonicalJson(valueAt(after, path))];
    // An empty default and none at all mean the same to a chart.
    if (old === next || (next === "null" && ['""', "[]", "{}"].includes(old))) return;
    const effect = unlessMalformed(() => field.facts.onEdit?.(value, valueAt(after, path)));
    const message = `is left out, and its default goes from ${old} to ${next}${effect ? `: ${effect.message}` : ""}`;
    found.push({ effect: "default", path, message, edit: `write ${formatPath(path)}: ${old}` });
  });
  return found;
}

function declaredChanges({ kind, spec, from, to }: Step): Consequence[] {
  const effective = guarded(effectiveSpec(kind, spec, from));
  const isWritten = (path: Path): boolean => valueAt(spec, path) !== undefined;
  return CHANGES[to]
    .filter((change) => change.kind === kind.kind)
    .flatMap(({ find }) => unlessMalformed(() => ifKnown(() => find(effective, isWritten))) || []);
}
