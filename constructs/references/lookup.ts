import { propertyAccess, ref, TerraformElement, Token } from "cdktf";
import type { Fields } from "../../core/basics/values";
import { BOOKKEEPING, REFERENCES } from "../../core/contract/addresses";
import { toJson } from "../../core/contract/json";
import { outputKey, type Referent } from "../../core/contract/reference-hooks";
import type { NamedOutput } from "../../core/platform/outputs/named-outputs";
import type { DevSpaceStack } from "../stack/stack";
import { FAIL_IF_REFUSED, hookQuery } from "../terraform/hook";

const ID = "references";

type Reference = Referent & { readonly key: string; readonly declared: object | undefined };

/** The data source that reads all of a stack's references at plan time, and fails the plan if an object is missing. */
class Lookup extends TerraformElement {
  readonly references = new Set<Reference>();

  constructor(private readonly stack: DevSpaceStack) {
    super(stack.internals, ID);
  }

  override toTerraform(): Fields {
    // What the app itself declares is checked at synth, so that it can be reviewed before it is deployed.
    const foreign = [...this.references].filter(({ declared }) => !declared);
    if (foreign.length === 0) return {};
    const { caData, hasToken } = this.stack.tenantConnection;
    const referents = toJson<readonly Referent[]>(foreign.map(({ kind, name, outputs }) => ({ kind, name, outputs })));
    const query = hookQuery("tenant/references", { caData, hasToken, referents });
    return { data: { external: { [BOOKKEEPING.references]: { ...query, lifecycle: FAIL_IF_REFUSED } } } };
  }
}

/** Makes each plan of the stack look for the object. */
export function lookUp(stack: DevSpaceStack, reference: Reference): void {
  if (stack.appState.reading.isPeek) return;
  const lookup = (stack.internals.node.tryFindChild(ID) as Lookup | undefined) ?? new Lookup(stack);
  lookup.references.add(reference);
  stack.referents.add(reference);
}

/** A token for an output of the live object, as each plan of the stack reads it. */
export function outputToken(stack: DevSpaceStack, reference: Reference, output: NamedOutput): string {
  lookUp(stack, reference);
  return Token.asString(propertyAccess(ref(`${REFERENCES}.result`, stack), [outputKey(reference.key, output)]));
}
