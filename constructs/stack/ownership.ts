import type { Fields } from "../../core/basics/values";
import { quote } from "../../core/basics/wording";
import { ADOPTION_GUARD, BOOKKEEPING, CLUSTER, OWNERS, RELEASED_ADOPTION } from "../../core/contract/addresses";
import { ADOPTED_ANNOTATION } from "../../core/contract/annotations";
import { type Json, toJson } from "../../core/contract/json";
import { type Owner, ownerMarks, type Ownership, releaseMarks } from "../../core/contract/owner";
import type { Signature } from "../../core/contract/owner-hooks";
import { withoutOrdinal } from "../../core/contract/entries";
import { STORED_FORMAT } from "../../core/contract/format";
import type { Finding } from "../findings";
import { FAIL_IF_REFUSED, hookCall, hookQuery, hookResult, provisionerOf } from "../terraform/hook";
import { interpolated } from "../terraform/text";
import { neighboursOf } from "./app-checks";
import type { DeclaredObject, DeclaredStack } from "./declared";
import { canForget, movedKeys, releasedObjectKeys } from "./protection";
import type { TenantConnection } from "./provider";

export function describeOwnership(stack: DeclaredStack): Ownership {
  const { owner, projectId, previousProject, adopt } = stack;
  const neighbours = neighboursOf(stack).map((other) => ({
    owner: other.owner,
    // Where Terraform cannot forget, an object leaves by `state rm`, and its key must not be listed.
    needsKey: other.protect && canForget(other),
    allowDestroy: other.allowDestroy,
  }));
  return { owner, projectId, previousProject, adopt, neighbours };
}

/**
 * The plan-time ownership check, and the guard of adopted objects. The check takes no token, so unlike the preflight it
 * is never deferred to the apply, and its result can drive `for_each`.
 */
export function ownerBlocks(stack: DeclaredStack, { caData, hasToken }: TenantConnection): Fields {
  const { owner, projectId } = stack;
  const signature = toJson<Signature>({
    format: STORED_FORMAT,
    owner,
    ...(projectId === undefined ? {} : { projectId }),
  });
  const owners = {
    ...hookQuery("stack/owners", { caData, hasToken, signature }),
    ...(stack.clusterName === undefined ? {} : { depends_on: [CLUSTER] }),
    lifecycle: FAIL_IF_REFUSED,
  };
  const result = (key: "refusal" | "adopted"): string => hookResult<"stack/owners">(OWNERS, key);
  const keys = `local.${BOOKKEEPING.adoptedKeys}`;
  // `destroy` turns a failed postcondition into a warning, so a refusal must also make an expression fail.
  const checkedKeys = `${result("refusal")} == "" ? jsondecode(${result("adopted")}) : tobool("Refused: see the warning about ${OWNERS}")`;

  // The hook cannot tell `destroy` from a deploy, so this guard is what stops `destroy` from deleting adopted objects.
  const guard = { for_each: interpolated(`toset(${keys})`), lifecycle: { prevent_destroy: true } };
  // Written before the owner annotations. After a killed deploy, only this mark shows that the object was adopted.
  const adoptionMarks = {
    count: interpolated(`min(1, length(${keys}))`),
    triggers_replace: interpolated(keys),
    provisioner: marking(caData, interpolated(`jsonencode(${keys})`) as Json<string[]>, {
      [ADOPTED_ANNOTATION]: "true",
    }),
  };
  const moved = movedKeys(
    [...releasedObjectKeys(stack), ...stack.adopt.map(withoutOrdinal)],
    ADOPTION_GUARD,
    RELEASED_ADOPTION,
  );
  return {
    data: { external: { [BOOKKEEPING.owners]: owners } },
    locals: { [BOOKKEEPING.adoptedKeys]: interpolated(checkedKeys) },
    resource: {
      terraform_data: {
        [BOOKKEEPING.adoptionGuard]: guard,
        [BOOKKEEPING.adoptionMarks]: adoptionMarks,
        ...lateOwnerMarks(stack, caData),
      },
    },
    ...(moved.length > 0 ? { moved } : {}),
  };
}

/** The annotations that a stack adds to an object's manifest. None if a changed annotation would replace the object. */
export function marksOf({ stack, key, isReplacedOnChange }: DeclaredObject): Record<string, string> {
  return isReplacedOnChange ? {} : { ...ownerMarks(stack.owner), ...releaseMarks(key, stack.allowDestroy) };
}

/** Adds the owner annotations after creation, for the objects whose manifests cannot have them. */
function lateOwnerMarks({ objects, owner }: DeclaredStack, caData: string): Fields {
  const late = objects.filter((object) => object.isReplacedOnChange).sort((a, b) => (a.key < b.key ? -1 : 1));
  if (late.length === 0) return {};
  const block = {
    triggers_replace: [toJson<Owner>(owner), ...late.map(({ address }) => interpolated(`${address}.uid`))],
    provisioner: marking(caData, toJson(late.map(({ key }) => key)), ownerMarks(owner)),
  };
  return { [BOOKKEEPING.ownerMarks]: block };
}

function marking(caData: string, keys: Json<readonly string[]>, marks: Record<string, string>): Fields[] {
  const environment = { DEVSPACE_CA_DATA: caData, DEVSPACE_OBJECTS: keys, DEVSPACE_MARKS: toJson<typeof marks>(marks) };
  return provisionerOf(hookCall("stack/mark", environment), "mark");
}

/**
 * Checks that `adopt` names whole objects. An undeclared object may stay listed, so an unprotected stack can delete it.
 */
export function adoptFindings(stack: DeclaredStack): Finding[] {
  return stack.adopt.flatMap((key, index) => {
    const notAnObject = stack.isObjectKey(key)
      ? undefined
      : `${quote(key)} is not the key of an object; write Kind/name, as in "Postgres/app-db"`;
    const message = notAnObject ?? stack.keyProblem(withoutOrdinal(key));
    return message === undefined ? [] : [{ source: stack, place: `adopt[${index}]`, message }];
  });
}
