import { childOf, valueAt } from "../basics/values";
import { listOf, quote } from "../basics/wording";
import { objectKey } from "../contract/keys";
import { isSameOwner, ownerOf } from "../contract/owner";
import { WITHHELD } from "../contract/proposal";
import { restoringUntil } from "../contract/restore-marks";
import type { LiveObject } from "../kubernetes/live-object";
import { type BackupClass, bindingRemedy, covers, PLAN } from "../platform/backups/api";
import { unmetNeeds } from "../platform/backups/needs";
import type { ObjectName } from "../platform/health/parts";
import type { Evidence } from "../guard/edits";
import type { ObjectRisk } from "../review/report";
import { restoredRisks } from "./restored";
import type { StackFacts } from "../terraform/subject";

// Every plan loads this, so it imports nothing of the kinds, which are slow to load.

/** What the backup API says about a stack. */
export interface BackupEvidence {
  /** The name of each unfinished RestoreJob, by its target's key. Left out if this identity may not read them. */
  readonly restores?: ReadonlyMap<string, string>;
  /** Left out if the stack has no Plan, or this identity may not read them. */
  readonly classes?: readonly BackupClass[];
  /** By key, the live objects that the stack's Plans back up and that the app does not declare. */
  readonly foreign: ReadonlyMap<string, LiveObject>;
  /** The Plans that the deploy would write, if this identity may deploy other kinds but not those. */
  readonly unwritable: readonly string[];
  readonly now: number;
}

export interface DeclaredPlan {
  readonly key: string;
  readonly of: ObjectName;
  /** Left out where it is a token. */
  readonly backupClass?: string;
  readonly isObjectDeclared: boolean;
}

/** The stack's Plans, except any whose object is named by a token. */
export function plansIn({ objects, proposals }: Pick<Evidence, "objects" | "proposals">): DeclaredPlan[] {
  return objects
    .filter(({ kind }) => kind === PLAN)
    .flatMap(({ key }) => {
      const textAt = (...path: string[]): string | undefined => {
        const value = valueAt(childOf(proposals, key), ["spec", ...path]);
        return typeof value === "string" && value !== WITHHELD ? value : undefined;
      };
      const [kind, name] = [textAt("applicationRef", "kind"), textAt("applicationRef", "name")];
      const isObjectDeclared = proposals[key]?.isObjectDeclared === true;
      return kind && name
        ? [{ key, of: { kind, name }, backupClass: textAt("backupClassName"), isObjectDeclared }]
        : [];
    });
}

/** Why backups and restores forbid a deploy. The plan's check and the review both call this. */
export function judgeBackups(stack: StackFacts, evidence: Evidence, backups: BackupEvidence): ObjectRisk[] {
  return [
    ...ownKeys(stack, evidence).flatMap((key) => runningRestore(stack, key, evidence.live.get(key), backups)),
    ...restoredRisks(evidence),
    ...backups.unwritable.map((key) =>
      refusedPlan(key, `this identity may not write Plans; ${bindingRemedy(stack.tenant)}`),
    ),
    ...plansIn(evidence).flatMap((plan) =>
      [classProblem(plan, backups), ...objectProblems(stack, plan, backups)].flatMap((message) =>
        message === undefined ? [] : [refusedPlan(plan.key, message)],
      ),
    ),
  ];
}

/** Why a plan fails, or no lines. Terraform does not wrap an indented line, so the props to add can be copied. */
export function backupRefusalLines(risks: readonly ObjectRisk[]): string[] {
  if (risks.length === 0) return [];
  const lines = risks.map(({ object, message }) => `  ${object}: ${message}`);
  return ["This deploy would break a backup or a restore:", ...lines];
}

export function refusedPlan(key: string, message: string): ObjectRisk {
  return { risk: "ignored", object: key, message, refused: true };
}

/** The objects that the code declares, and those that have left it and that the deploy would delete. */
function ownKeys({ ownership }: StackFacts, { objects, live }: Evidence): string[] {
  const owned = [...live].filter(([, object]) => {
    const owner = ownerOf(object);
    return owner !== undefined && ownership !== undefined && isSameOwner(owner, ownership.owner);
  });
  return [...new Set([...objects.map(({ key }) => key), ...owned.map(([key]) => key)])];
}

/**
 * Refuses a deploy during a restore. Any write to the target would resume the release that the driver has suspended.
 */
function runningRestore(
  { tenant }: StackFacts,
  object: string,
  live: LiveObject | undefined,
  { restores, now }: BackupEvidence,
): ObjectRisk[] {
  const refuse = (message: string): ObjectRisk[] => [{ risk: "disrupts", object, message, refused: true }];
  const job = restores?.get(object);
  if (job !== undefined) {
    return refuse(
      `is being restored; deploy once \`kubectl get restorejob ${job} -n ${tenant}\` shows that it has ended`,
    );
  }
  const until = restores === undefined && live ? restoringUntil(live, now) : undefined;
  return until === undefined
    ? []
    : refuse(`is being restored; deploy once that has ended, at the latest after ${until}`);
}

function classProblem({ of, backupClass }: DeclaredPlan, { classes }: BackupEvidence): string | undefined {
  return classes && backupClass !== undefined ? whyClassFails(backupClass, of.kind, classes, "backupClass") : undefined;
}

/** Why a job with this class would not back up the kind, with the remedy. `setting` is where the user names a class. */
export function whyClassFails(
  name: string,
  kind: string,
  classes: readonly BackupClass[],
  setting: string,
): string | undefined {
  const found = classes.find(({ metadata }) => metadata.name === name);
  if (found && covers(found, kind)) return undefined;
  const covering = classes.filter((other) => covers(other, kind)).map(({ metadata }) => quote(metadata.name));
  const remedy =
    covering.length > 0
      ? `set ${setting} to ${listOf(covering, "or")}`
      : `ask the cloud's operator for a BackupClass that covers ${kind}`;
  return `the BackupClass ${quote(name)} ${found ? `does not cover ${kind}` : "does not exist"}; ${remedy}`;
}

function objectProblems(
  { tenant, platform }: StackFacts,
  { of, backupClass, isObjectDeclared }: DeclaredPlan,
  { foreign }: BackupEvidence,
): string[] {
  const key = objectKey(of.kind, of.name);
  if (isObjectDeclared) return [];
  const live = foreign.get(key);
  if (!live) return [`${key} does not exist in ${tenant}; deploy it first, or back up another object`];
  return unmetNeeds(of.kind, live.spec ?? {}, backupClass, platform)
    .filter(({ severity }) => severity === "error")
    .map(({ message }) => `${key} ${message}`);
}
