import type { Facts } from "./facts";
import type { Finding, Rule } from "./finding";
import { brokenPlans, restoredContents, runningRestores } from "./rules/backups";
import * as cluster from "./rules/cluster";
import { impossibleEdits, lostData, unservedKinds } from "./rules/edits";
import { impossibleLastBackups } from "./rules/last-backups";
import * as owners from "./rules/owners";
import * as removals from "./rules/removals";
import { returningChanges } from "./rules/rollbacks";
import { lockedUsers, stuckLockOuts } from "./rules/users";
import * as teams from "./rules/teams";
import * as volumes from "./rules/volumes";

/**
 * Every rule, by its code. The codes are public interface. Where several rows find the same risk in the same place, the
 * first is kept, so a row stands before those that its remedy makes moot.
 */
export const RULES = {
  "other-project": owners.otherProject,
  "other-place": owners.otherPlace,
  "other-owner": owners.otherOwners,
  "stale-key": owners.staleKeys,
  "unrecorded-object": owners.unrecordedObjects,

  "taken-over": removals.takenOver,
  "cannot-forget": removals.cannotForget,
  "moved-object": removals.movedObjects,
  "shared-state": removals.sharedState,
  "adopted-object": removals.adoptedObjects,
  "protected-object": removals.protectedObjects,
  "tainted-object": removals.taintedObjects,
  "old-address": removals.oldAddresses,

  "others-inside": teams.othersInside,
  "forgotten-inside": teams.forgottenInside,
  "unread-contents": teams.unreadContents,
  "used-elsewhere": teams.usedElsewhere,

  "unserved-kind": unservedKinds,
  "data-loss": lostData,
  "impossible-edit": impossibleEdits,
  "cannot-lock-out": stuckLockOuts,
  "locked-user": lockedUsers,

  "restore-running": runningRestores,
  "restored-data": restoredContents,
  "backup-plan": brokenPlans,
  "last-backup": impossibleLastBackups,

  "lost-protection": volumes.lostProtection,
  "deleted-data": volumes.deletedData,
  "early-key": volumes.earlyKeys,
  "namespace-claims": volumes.namespaceClaims,
  "scaled-claims": volumes.scaledAwayClaims,

  "wrong-kind": cluster.wrongKinds,
  "api-version": cluster.versionChanges,
  "crd-change": cluster.definitionChanges,
  "missing-namespace": cluster.missingNamespaces,
  "api-refusal": cluster.apiRefusals,

  "rolled-back": returningChanges,
} as const satisfies Record<string, Rule>;

export type RuleCode = keyof typeof RULES;

/** After a finding of one of these, the state says nothing about the live objects, and the other rules would mislead. */
const FINAL: readonly RuleCode[] = ["other-project", "other-place"];

/** What these find depends on what the reader may read, and on other teams' deploys. */
export const READER_DEPENDENT: readonly RuleCode[] = ["unread-contents", "used-elsewhere"];

/** The one judge: the review, the check, the gate and the sentinel all call it. */
export function judge(facts: Facts): Finding[] {
  const findings: Finding[] = [];
  for (const [code, rule] of Object.entries(RULES) as [RuleCode, Rule][]) {
    const taken = new Set(findings.map(riskKey));
    const found = rule(facts).filter((finding) => !taken.has(riskKey(finding)));
    findings.push(...found.map((finding) => ({ ...finding, code })));
    if (found.length > 0 && FINAL.includes(code)) break;
  }
  return findings;
}

/** The findings that make the whole state useless to this stack. */
export function judgeState(facts: Facts): Finding[] {
  return FINAL.flatMap((code) => RULES[code](facts));
}

export function riskKey({ risk, object, path }: Finding): string {
  return [risk, object, path].join(" ");
}
