import { type Fields, isFields, type Path } from "../basics/values";
import { type KeyedLoss, lossesOf } from "../contract/content-keys";
import { entriesFor } from "../contract/entries";
import { isFromEarlierRelease, isMarkedAdopted } from "../contract/owner";
import { lastAppliedSpec } from "../kubernetes/apply";
import { conditionOf, type LiveObject } from "../kubernetes/live-object";
import { findKind } from "../platform/catalogue";
import type { Kind } from "../platform/kind";
import type { Neighbours } from "../platform/risk";
import { effectiveSpec } from "../platform/spec";
import { objectKey } from "../contract/keys";
import { placeIn } from "../review/compare";
import { type Edit, editsIn, type Evidence } from "./edits";
import { releaseOf } from "./released";
import type { ObjectRisk } from "../review/report";
import { editRisks } from "../review/risks";
import type { StackFacts } from "../terraform/subject";

/**
 * Finds the data that a deploy destroys inside objects that it keeps, and the edits that the platform would not carry
 * out. The plan-time check fails on the `refused` risks and the review shows them all, so the two cannot disagree.
 */
export function judge(stack: StackFacts, evidence: Evidence): ObjectRisk[] {
  return editsIn(evidence).flatMap((edit) => {
    const kind = findKind(edit.object.kind);
    return kind ? judgeEdit(stack, kind, edit, neighboursIn(evidence, kind)) : [];
  });
}

function judgeEdit(stack: StackFacts, kind: Kind, edit: Edit, neighbours: Neighbours<Fields>): ObjectRisk[] {
  const { object, live, result } = edit;
  const before = effectiveSpec(kind, live.spec ?? {}, stack.platform);
  const after = effectiveSpec(kind, result, stack.platform);
  const at = (path: Path): Pick<ObjectRisk, "object" | "path"> => ({ object: object.key, path: placeIn(after, path) });

  const lossesFrom = (spec: Fields): KeyedLoss[] => lossesOf(kind, object.name, spec, after, neighbours);
  // An earlier release did not record spent keys. If its last deploy did not send this data, the key may be left over.
  const mayBeSpent = ({ key }: KeyedLoss): boolean =>
    isFromEarlierRelease(live) &&
    !lossesFrom(effectiveSpec(kind, lastSent(live), stack.platform)).some((loss) => loss.key === key);

  const losses = lossesFrom(before).map((loss): ObjectRisk => {
    const { isReleased, key, note } = releaseOf(stack.allowDestroy, loss.key, live, mayBeSpent(loss));
    const refused = isGuarded(stack, edit) && !isReleased;
    const message = refused && note !== undefined ? `${loss.message}; ${note}` : loss.message;
    return { risk: "destroys", ...at(loss.path), message, refused, key };
  });
  const impossible = (hasFailed(live) ? [] : editRisks(kind, before, after, stack.platform))
    .filter(({ risk, path }) => risk === "impossible" && !isUntracked(edit, path))
    .map(({ path, message }): ObjectRisk => ({ risk: "ignored", ...at(path), message, refused: true }));
  return [...losses, ...impossible];
}

/** Whether an object's data is protected. `protect: false` does not apply to an object adopted without `adopt`. */
function isGuarded({ ownership }: StackFacts, { object, live }: Edit): boolean {
  return object.isProtected || (isMarkedAdopted(live) && entriesFor(object.key, ownership?.adopt ?? []).length === 0);
}

function lastSent(live: LiveObject): Fields {
  const spec = lastAppliedSpec(live);
  return isFields(spec) ? spec : {};
}

/** Whether the path is in `ignoreFields`, which means that it may differ from the code. */
function isUntracked({ object: { ignoreFields = [] } }: Edit, path: Path): boolean {
  const place = `spec.${path.join(".")}.`;
  return ignoreFields.some((field) => place.startsWith(`${field}.`));
}

/** Whether the object has failed. Its spec may then never have taken effect, so going back must not be refused. */
function hasFailed(live: LiveObject): boolean {
  return conditionOf(live, "Ready")?.status === "False";
}

function neighboursIn({ live }: Evidence, { kind, prefix }: Kind): Neighbours<Fields> {
  return (release) => {
    const neighbour = release.startsWith(prefix) ? live.get(objectKey(kind, release.slice(prefix.length))) : undefined;
    return neighbour && (neighbour.spec ?? {});
  };
}
