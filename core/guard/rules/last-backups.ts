import { findPlans } from "../../backups/evidence";
import { objectKey, skipBackupKey, tenantKeyOf } from "../../contract/keys";
import type { LiveObject } from "../../kubernetes/live-object";
import { bindingRemedy, PLAN } from "../../platform/backups/api";
import { unmetNeeds } from "../../platform/backups/needs";
import { holdsData } from "../data";
import { type Facts, findCandidates, findRemovals } from "../facts";
import { blocked, type Finding } from "../finding";
import { lookUpKey } from "../keys";
import { findTypedEdits, lostData } from "./edits";

/** A backup that the gate or the sentinel takes before the first write. */
export interface LastBackup {
  readonly key: string;
  readonly live: LiveObject;
  readonly backupClass: string;
  /** Whether the server that is backed up goes on running, as it does not after a delete or an upgrade. */
  readonly keepsRunning: boolean;
  /** The `allowDestroy` entry that goes on without it. */
  readonly skipKey: string;
}

/** One for each object that has a Plan, and that loses data or gets another version. */
export function findLastBackups(facts: Facts): LastBackup[] {
  const classes = findPlannedClasses(facts);
  if (classes.size === 0) return [];
  const { stack } = facts.code;
  const replaced = findCandidates(facts).flatMap(({ held, live }) => (held?.isTainted && live ? [{ held, live }] : []));
  const deleted = [...findRemovals(facts), ...replaced].flatMap(({ held }) => (holdsData(held, facts) ? held.key : []));
  const upgraded = findTypedEdits(facts).flatMap(({ object, before, after }) =>
    before.version === after.version ? [] : object.key,
  );
  const ended = new Set([...deleted, ...upgraded]);

  return [...new Set([...ended, ...lostData(facts).map(({ object }) => object)])].flatMap((key) => {
    const [live, backupClass] = [facts.live.objects.get(key), classes.get(key)];
    if (!live || backupClass === undefined || live.metadata.deletionTimestamp) return [];
    const skip = lookUpKey(stack.allowDestroy, skipBackupKey(key), live);
    return skip.isAllowed ? [] : [{ key, live, backupClass, keepsRunning: !ended.has(key), skipKey: skip.key }];
  });
}

/** By an object's key, the class of its Plan. That may be another stack's, or leave the code together with the object. */
function findPlannedClasses({ code, live }: Facts): Map<string, string> {
  if (!live.tenant) return new Map();
  const livePlans = [...live.objects.values()]
    .filter(({ kind }) => kind === PLAN)
    .map((manifest) => ({ kind: PLAN, key: tenantKeyOf(manifest), manifest }));
  return new Map(
    findPlans([...livePlans, ...code.objects]).flatMap(({ of, backupClass }) =>
      backupClass === undefined ? [] : [[objectKey(of.kind, of.name), backupClass] as const],
    ),
  );
}

/** Whether this is a risk for which one of these objects is backed up. */
export function isCauseOfBackup({ object, risk, path }: Finding, backedUp: readonly string[]): boolean {
  return backedUp.includes(object) && (risk === "destroys" || path === "spec.version");
}

/** The last backups that are known to fail. */
export function impossibleLastBackups(facts: Facts): Finding[] {
  return findLastBackups(facts).flatMap((backup) => {
    const obstacle = findObstacle(backup, facts);
    if (obstacle === undefined) return [];
    return [{ ...blocked(backup.key, `needs a last backup, but ${obstacle}`), key: backup.skipKey }];
  });
}

function findObstacle({ live: object, backupClass }: LastBackup, { code, state, live }: Facts): string | undefined {
  const { tenant, platform } = code.stack;
  if (live.tenant?.backups.lacksPlanRole) return `this identity may not take backups; ${bindingRemedy(tenant)}`;
  if (code.isDestroy && !state.hasSentinel) return "a destroy takes one only after a deploy has ended; deploy first";
  const needs = unmetNeeds(object.kind, object.spec ?? {}, backupClass, platform);
  const need = needs.find(({ stopsBackups }) => stopsBackups);
  return need && `it ${need.message}, and deploy that alone`;
}
