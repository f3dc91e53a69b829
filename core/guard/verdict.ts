import { canonicalJson, listAt } from "../basics/values";
import { BOOKKEEPING, writeStepName } from "../contract/addresses";
import { Baseline } from "../contract/baseline";
import { STORED_FORMAT } from "../contract/format";
import type { DeployRecord, Memory, Rollout } from "../contract/memory";
import { namesOwner } from "../contract/owner";
import type { LiveObject } from "../kubernetes/live-object";
import { type Facts, findCandidates, findRemovals, findUndeclared, findWrites } from "./facts";
import type { Finding } from "./finding";
import { findClaims, spendEntries } from "./ownership";
import { judge } from "./rules";
import { findLastGood } from "./rules/edits";
import { findLastBackups } from "./rules/last-backups";
import { findReturning } from "./rules/rollbacks";

/** Something that a deploy would wait for, even if it wrote nothing. */
export interface Unready {
  readonly object: string;
  readonly message: string;
}

/** What the guard makes of the facts. It holds no secret. */
export interface Verdict {
  readonly findings: readonly Finding[];
  /** The keys of the objects that the deploy takes over. */
  readonly adopted: readonly string[];
  /** The keys of the objects that the deploy backs up before its first write. */
  readonly backedUp: readonly string[];
  readonly unready: readonly Unready[];
  /** Set if an earlier release has stored the state: the format that the deploy gives it. */
  readonly newStateFormat?: number;
}

export function reachVerdict(facts: Facts): Verdict {
  const adopted = findClaims(facts).map(({ object }) => object.key);
  const backedUp = findLastBackups(facts).map(({ key }) => key);
  const { objects, signature } = facts.state;
  const isOld = objects.length > 0 && signature?.format !== STORED_FORMAT && !facts.code.isDestroy;
  const newStateFormat = isOld ? STORED_FORMAT : undefined;
  return { findings: judge(facts), adopted, backedUp, unready: findUnready(facts), newStateFormat };
}

function findUnready(facts: Facts): Unready[] {
  const { state, live } = facts;
  const baseline = new Baseline(state.memory.rollout?.baseline);
  const objects = [...live.readiness].flatMap(([object, { ready, message }]) => {
    if (!ready) return [{ object, message }];
    const hasOldNodes = baseline.showsOtherVersion(live.objects.get(object) as LiveObject);
    return hasOldNodes ? [{ object, message: "no deploy has seen its nodes run the new version" }] : [];
  });
  const message = "no deploy has seen its delete complete";
  return [...objects, ...Object.keys(findUnseenDeletes(facts)).map((object) => ({ object, message }))];
}

/** The deletes of an unfinished rollout, except those of objects that the code has declared or forgotten since. */
function findUnseenDeletes({ code, state }: Facts): Rollout["deleted"] {
  const settled = new Set([...code.objects.map(({ key }) => key), ...code.stack.ownership.forget]);
  return Object.fromEntries(Object.entries(state.memory.rollout?.deleted ?? {}).filter(([key]) => !settled.has(key)));
}

/** The names of the steps that the apply must run. With none, Terraform's plan is empty. */
export function findDueSteps(facts: Facts, { unready }: Verdict): string[] {
  const { code, state } = facts;
  const written = findWrites(facts).map(({ object }) => object);
  const busy = new Set([
    ...written.map(({ key }) => key),
    ...unready.map(({ object }) => object),
    ...findUnmarked(facts),
  ]);
  const { used, forgotten } = state.memory;
  const isPending =
    busy.size + findUndeclared(facts).length + state.strays.length > 0 ||
    !state.hasSentinel ||
    canonicalJson(Object.keys(spendEntries(facts)).sort()) !== canonicalJson(Object.keys(used).sort()) ||
    findForgotten(facts).some((uid) => !forgotten.includes(uid));
  const waits = code.objects.flatMap(({ key, wait }) => (busy.has(key) ? (wait ?? []) : []));
  const writes = written
    .filter(({ block, address }) => listAt(block, ["depends_on"]).includes(`data.external.${writeStepName(address)}`))
    .map(({ address }) => writeStepName(address));
  return isPending ? [...new Set([BOOKKEEPING.gate, BOOKKEEPING.ready, ...waits, ...writes])] : [];
}

/** The objects whose manifests cannot name their owner, and that do not name this stack yet. */
function findUnmarked(facts: Facts): string[] {
  const { owner } = facts.code.stack.ownership;
  return findCandidates(facts)
    .filter(({ object, live }) => object.isReplacedOnChange && live && !namesOwner(live, owner))
    .map(({ object }) => object.key);
}

/** The memory while no gate runs. A rollout is over once nothing of it is left to wait for. */
export function carryMemory({ state: { memory } }: Facts, { unready }: Verdict): Memory {
  return unready.length > 0 ? memory : { ...memory, rollout: undefined };
}

/** The memory once the gate has let a deploy through. */
export function advanceMemory(facts: Facts, deploy: DeployRecord): Memory {
  const { code, state, live } = facts;
  const earlier = state.memory.rollout;
  const inTenant = code.stack.cluster === undefined;
  const existing = inTenant ? code.objects.flatMap(({ key }) => live.objects.get(key) ?? []) : [];
  const stillBroken = Object.entries(earlier?.lastGood ?? {}).filter(
    ([key]) => live.readiness.get(key)?.ready === false,
  );
  // In a managed cluster, the provider itself waits for a delete.
  const deleted = (inTenant ? findRemovals(facts) : []).map(
    ({ held, live }) => [held.key, live.metadata.uid ?? ""] as const,
  );
  const rollout = {
    id: deploy.id,
    baseline: new Baseline(earlier?.baseline).extendedBy(existing),
    deleted: { ...findUnseenDeletes(facts), ...Object.fromEntries(deleted) },
    lastGood: { ...Object.fromEntries(stillBroken), ...findLastGood(facts) },
  };
  return { used: spendEntries(facts), forgotten: findForgotten(facts), ...recordDeploy(facts, deploy), rollout };
}

/** A change that this deploy brings back stays listed, since the deploy may yet fail. */
function recordDeploy(facts: Facts, deploy: DeployRecord): Pick<Memory, "lastDeploy" | "rolledBack"> {
  const { rollback } = facts.code.stack;
  if (!rollback) return { lastDeploy: deploy, rolledBack: findReturning(facts) };
  const undone = rollback.undone.map((change) => ({ ...change, by: deploy.by, at: deploy.at }));
  const all = [...(facts.state.memory.rolledBack ?? []), ...undone];
  const latest = new Map(all.map((change) => [canonicalJson([change.object, change.steps, change.trace]), change]));
  return { lastDeploy: { ...deploy, rollbackTo: rollback.revision }, rolledBack: [...latest.values()] };
}

/** The uids of the objects that still name this stack, although it has let them go. */
function findForgotten({ code, state, live }: Facts): string[] {
  const declared = new Set(code.objects.map(({ key }) => key));
  return [...live.marked].flatMap(
    ([
      key,
      {
        metadata: { uid = "" },
      },
    ]) => {
      const isLetGo = code.stack.ownership.forget.includes(key) || state.memory.forgotten.includes(uid);
      return isLetGo && !declared.has(key) ? [uid] : [];
    },
  );
}
