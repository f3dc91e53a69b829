import type { Fields } from "../../core/basics/values";
import { quote } from "../../core/basics/wording";
import { removedBlock } from "../../core/contract/addresses";
import { withoutOrdinal } from "../../core/contract/entries";
import { ownerMarks, type Ownership, releaseMarks } from "../../core/contract/owner";
import type { Finding } from "../findings";
import { neighboursOf } from "./app-checks";
import type { DeclaredObject, DeclaredStack } from "./declared";

// The three lists of keys that a stack takes: `allowDestroy`, `adopt` and `forget`.

export function describeOwnership(stack: DeclaredStack): Ownership {
  const { owner, projectId, previousProject, adopt, forget } = stack;
  const neighbours = neighboursOf(stack).map((other) => ({
    owner: other.owner,
    keys: other.objects.map(({ key }) => key),
    forget: other.forget,
  }));
  return { owner, projectId, previousProject, adopt, forget, neighbours };
}

/** The annotations that a stack adds to an object's manifest. None if a changed annotation would replace the object. */
export function marksOf({ stack, key, isReplacedOnChange }: DeclaredObject): Record<string, string> {
  return isReplacedOnChange ? {} : { ...ownerMarks(stack.owner), ...releaseMarks(key, stack.allowDestroy) };
}

/** Whether the stack's Terraform has `removed` blocks. */
export function canForget({ home: { state } }: DeclaredStack): boolean {
  return state.oldTerraform !== "1.5" && state.oldTerraform !== "1.6";
}

/** Takes what `forget` lists out of the state. A block for an address that is not in the state does nothing. */
export function forgetBlocks(stack: DeclaredStack): Fields {
  const addresses = canForget(stack) ? stack.forget.flatMap((key) => stack.possibleAddresses(key)) : [];
  return addresses.length > 0 ? { removed: addresses.map(removedBlock) } : {};
}

export function findKeyProblems(stack: DeclaredStack): Finding[] {
  const check = (list: "allowDestroy" | "adopt" | "forget", problem: (key: string) => string | undefined): Finding[] =>
    stack[list].flatMap((key, index) => {
      const message = problem(key);
      return message === undefined ? [] : [{ source: stack, place: `${list}[${index}]`, message }];
    });
  const objectProblem = (key: string): string | undefined =>
    stack.isObjectKey(key)
      ? stack.keyProblem(key)
      : `${quote(key)} is not the key of an object; write Kind/name, as in "Postgres/app-db"`;
  const own = stack.allowDestroy.length + stack.forget.length > 0 ? stack.objects : [];
  const holders = new Map(own.flatMap((object) => object.declaredKeys().map((key) => [key, object] as const)));
  const heirs = stack.allowDestroy.length > 0 ? neighboursOf(stack).flatMap(({ objects }) => objects) : [];

  return [
    // A key for something that is still declared would allow a later accident.
    ...check("allowDestroy", (key) => {
      const holder = holders.get(key) ?? holders.get(withoutOrdinal(key));
      const heir = heirs.find((object) => object.key === key);
      if (holder)
        return `${quote(key)} is still declared by ${holder.node.path}; remove it there to destroy it, or remove this key`;
      if (heir) return `${quote(key)} is declared by ${heir.node.path}; to move it there, list it in forget instead`;
      return stack.keyProblem(key);
    }),
    // An undeclared object may stay listed, so that an unprotected stack can delete it.
    ...check("adopt", (entry) => objectProblem(withoutOrdinal(entry))),
    ...check("forget", (key) => {
      const holder = own.find((object) => object.key === key);
      if (holder)
        return `${quote(key)} is still declared by ${holder.node.path}; remove it there to forget it, or remove this key`;
      if (stack.allowDestroy.includes(key))
        return `${quote(key)} is in allowDestroy too; remove it there to keep the object`;
      return objectProblem(key);
    }),
  ];
}
