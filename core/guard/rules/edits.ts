import { shortHash } from "../../basics/hash";
import { canonicalJson, type Fields, isFields, type Path, valueAt } from "../../basics/values";
import { listOf, quote } from "../../basics/wording";
import { type KeyedLoss, lossesOf } from "../../contract/content-keys";
import { objectKey } from "../../contract/keys";
import type { Rollout } from "../../contract/memory";
import { isFromEarlierRelease } from "../../contract/owner";
import { lastAppliedSpec } from "../../kubernetes/apply";
import { conditionOf } from "../../kubernetes/live-object";
import { findKind } from "../../platform/catalogue";
import { API_GROUP } from "../../platform/devspace";
import type { Kind } from "../../platform/kind";
import type { Neighbours, Risk } from "../../platform/risk";
import { effectiveSpec } from "../../platform/spec";
import { placeIn } from "../../platform/differences";
import { editRisks } from "../../platform/edit-risks";
import { type Edit, findEdits } from "../edits";
import type { Facts } from "../facts";
import { blocked, type Finding } from "../finding";
import { lookUpKey } from "../keys";
import { hasSafeguard } from "./removals";

// What the edit of a tenant's object does, by the declaration of its kind.

export function unservedKinds({ code: { stack, objects }, live }: Facts): Finding[] {
  const { kinds = [], platforms = [] } = live.tenant?.unserved ?? {};
  const remedies = platforms.includes(stack.platform)
    ? [`\`kubectl api-resources --api-group=${API_GROUP}\` lists its kinds; they are not CRDs`]
    : [
        `It does not run platform ${quote(stack.platform)}. Give the stack platform: ${listOf(platforms.map(quote), "or")}`,
      ];
  const split =
    "On a later platform each VirtualMachine construct is a VMInstance and a VMDisk, and `cdktf-devspace convert` splits a manifest";
  return objects
    .filter(({ kind }) => kinds.includes(kind))
    .map(({ key, kind }) =>
      blocked(
        key,
        `the cloud does not serve the kind ${kind}`,
        ...remedies,
        ...(kind === "VirtualMachine" ? [split] : []),
      ),
    );
}

/** The data that an edit destroys inside an object. The live spec has also what the dashboard or a killed deploy added. */
export function lostData(facts: Facts): Finding[] {
  const { stack } = facts.code;
  return findTypedEdits(facts).flatMap(({ kind, object, live, before, after }) => {
    const lossesFrom = (spec: Fields): KeyedLoss[] => lossesOf(kind, object.name, spec, after, neighbours(kind, facts));
    const sent = lastAppliedSpec(live);
    // An earlier release did not record spent keys. If its last deploy did not send this data, the key may be left over.
    const mayBeSpent = ({ key }: KeyedLoss): boolean =>
      isFromEarlierRelease(live) &&
      !lossesFrom(effectiveSpec(kind, isFields(sent) ? sent : {}, stack.platform)).some((loss) => loss.key === key);
    const isGuarded = object.isProtected || hasSafeguard(object.key, live, stack);

    return lossesFrom(before).map((loss): Finding => {
      const { isAllowed, key, note } = lookUpKey(stack.allowDestroy, loss.key, live, mayBeSpent(loss));
      const finding = { risk: "destroys", object: object.key, path: placeIn(after, loss.path), key } as const;
      if (isAllowed || !isGuarded) return { ...finding, message: loss.message, refused: false };
      const message = note === undefined ? loss.message : `${loss.message}; ${note}`;
      return {
        ...finding,
        message,
        refused: true,
        remedies: ["To keep the data, make the code match the live object"],
      };
    });
  });
}

/** Edits that the API stores and the platform never carries out. Only the undoing of a deploy that failed may be one. */
export function impossibleEdits(facts: Facts): Finding[] {
  const remedy = "If the live spec is what is wrong, correct it with kubectl or in the dashboard first";
  return findTypedEdits(facts).flatMap((edit) => {
    const { object, live, before, after } = edit;
    const hasFailed = conditionOf(live, "Ready")?.status === "False";
    const lastGood = hasFailed ? facts.state.memory.rollout?.lastGood[object.key] : undefined;
    const isIgnored = (path: Path): boolean =>
      object.ignoreFields?.some((field) => `spec.${path.join(".")}.`.startsWith(`${field}.`)) ?? false;
    return findImpossible(edit.kind, before, after, facts)
      .filter(({ path }) => !isIgnored(path) && lastGood?.[placeIn(after, path)] !== hashAt(after, path))
      .map(({ path, message }) => ({ ...blocked(object.key, message, remedy), path: placeIn(after, path) }));
  });
}

/** For each object that runs now, the values to which `impossibleEdits` lets it go back if this deploy breaks it. */
export function findLastGood(facts: Facts): Rollout["lastGood"] {
  const running = findTypedEdits(facts).filter(({ object }) => facts.live.readiness.get(object.key)?.ready);
  const entries = running.map(({ kind, object, before, after }) => {
    const oneWay = findImpossible(kind, after, before, facts);
    return [object.key, Object.fromEntries(oneWay.map(({ path }) => [placeIn(before, path), hashAt(before, path)]))];
  });
  return Object.fromEntries(entries) as Rollout["lastGood"];
}

/** An edit of a known kind, with both specs as the chart sees them. */
interface TypedEdit extends Edit {
  readonly kind: Kind;
  readonly before: Fields;
  readonly after: Fields;
}

export function findTypedEdits(facts: Facts): TypedEdit[] {
  const { platform } = facts.code.stack;
  return findEdits(facts).flatMap((edit) => {
    const kind = findKind(edit.object.kind);
    if (!kind) return [];
    const [before, after] = [
      effectiveSpec(kind, edit.live.spec ?? {}, platform),
      effectiveSpec(kind, edit.result, platform),
    ];
    return [{ ...edit, kind, before, after }];
  });
}

function findImpossible(kind: Kind, from: Fields, to: Fields, { code }: Facts): Risk[] {
  return editRisks(kind, from, to, code.stack.platform).filter(({ risk }) => risk === "impossible");
}

function hashAt(spec: Fields, path: Path): string {
  return shortHash(canonicalJson(valueAt(spec, path)));
}

function neighbours({ kind, prefix }: Kind, { live }: Facts): Neighbours<Fields> {
  return (release) => {
    const other = release.startsWith(prefix) && live.objects.get(objectKey(kind, release.slice(prefix.length)));
    return other ? (other.spec ?? {}) : undefined;
  };
}
