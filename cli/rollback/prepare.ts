import { connectTo } from "../../client/api/stack-objects";
import type { AppStack } from "../../client/app/synthesized";
import { observe } from "../../client/guard/observe";
import { printProgress } from "../../client/process/terminal";
import { pullState } from "../../client/terraform/pull-state";
import { UserError } from "../../core/basics/user-error";
import { printRefusals } from "../../core/guard/printer";
import { judgeState } from "../../core/guard/rules";
import { type Change, findChanges, findMasks, readWritten } from "../../core/rollback/changes";
import { type CodeEdit, findCodeEdits } from "../../core/rollback/code-edits";
import { configure, type RollbackConfiguration } from "../../core/rollback/configuration";
import { Draft, type Kept } from "../../core/rollback/draft";
import { objectToObject } from "../../core/rollback/objections";
import { ComputedTexts, hider } from "../../core/rollback/secrets";
import { readRecorded, type Recorded } from "../../core/terraform/recorded";
import { noSuchRevision, type Revision, scanRevisions } from "../lib/history/revisions";

export interface PreparedRollback {
  readonly revision: number;
  readonly kept: readonly Kept[];
  readonly codeEdits: readonly CodeEdit[];
  /** Left out if there is nothing to write. */
  readonly configuration?: RollbackConfiguration;
}

/** Works out the rollback of an initialized stack, and writes nothing. */
export async function prepareRollback(stack: AppStack, wanted: number | undefined): Promise<PreparedRollback> {
  const stateFile = await pullState(stack);
  const state = readRecorded(stateFile, { ...stack.description, objects: [] }, {});
  const { rollout, lastDeploy, rolledBack = [] } = state.memory;
  // After a rollback that failed, the revision before the last is the very one that it was to take back.
  const unfinished = rollout && lastDeploy?.rollbackTo;
  const computed = new ComputedTexts();
  const revision = await findRevision(stack, wanted ?? unfinished, computed);
  for (const used of [state, revision.state]) computed.relyOn(used);
  const unsettled = new Set(revision.number === unfinished ? rolledBack.map(({ object }) => object) : []);

  const all = findChanges(state, revision.state, unsettled);
  const leftAlone = all.flatMap((change) => {
    const reason = objectToObject(change, stack.description);
    return reason === undefined ? [] : [{ object: change.key, reason }];
  });
  const changes = all.filter(({ key }) => !leftAlone.some(({ object }) => object === key));
  const whole = configureWhole(stack, state, changes, revision.number, computed);
  const kubectl = await connectTo(stack.description);
  const facts = await observe({ ...stack, ...whole }, kubectl, whole.values, Promise.resolve(stateFile));
  const refusal = printRefusals([], judgeState(facts));
  if (refusal !== "") throw new UserError(refusal);

  const draft = new Draft(changes, leftAlone, facts, { time: revision.version.time, computed, unsettled });
  const isIdle = draft.writes.length + draft.removals.length + unsettled.size === 0;
  return {
    revision: revision.number,
    kept: draft.kept,
    codeEdits: findCodeEdits(stack, all, draft, computed),
    configuration: isIdle
      ? undefined
      : configure(stack, state, draft, { revision: revision.number, undone: draft.undone }),
  };
}

/** A rollback that would keep nothing. It is never planned: it makes the guard read all that its rules may ask about. */
function configureWhole(
  stack: AppStack,
  state: Recorded,
  changes: readonly Change[],
  revision: number,
  computed: ComputedTexts,
): RollbackConfiguration {
  const writes = changes.flatMap(({ earlier, ...change }) =>
    earlier
      ? [{ ...change, earlier, manifest: hider(findMasks({ ...change, earlier }), computed)(readWritten(earlier)) }]
      : [],
  );
  const removals = changes.flatMap(({ held, earlier }) => (held && !earlier ? [held] : []));
  return configure(stack, state, { writes, removals }, { revision, undone: [] });
}

/** The revision with this number, or else the one before the last. */
async function findRevision(stack: AppStack, number: number | undefined, computed: ComputedTexts): Promise<Revision> {
  const { name } = stack.description;
  let found: Revision | undefined;
  let last: Revision | undefined;
  const { warnings } = await scanRevisions(stack, (revision) => {
    computed.add(revision.state);
    if (number === undefined) found = last;
    else if (revision.number === number) found = revision;
    last = revision;
  });
  if (!found && number !== undefined) throw noSuchRevision(name, number, last?.number ?? 0, warnings);
  if (!found) throw new UserError([`${name} has no earlier revision to go back to`, ...warnings].join("\n"));
  for (const warning of warnings) printProgress(`warning: ${warning}`);
  return found;
}
