import type { IConstruct } from "constructs";
import { z } from "zod";
import { UserError } from "../../core/basics/user-error";
import type { Fields } from "../../core/basics/values";
import { didYouMean, quote } from "../../core/basics/wording";
import { BOOKKEEPING } from "../../core/contract/addresses";
import { type Exemption, exemptionKey, WHOLE_STACK } from "../../core/contract/exemption";
import { object } from "../../core/platform/schema/types";
import { appStateOf } from "../app-state";
import type { Finding } from "../findings";
import { checkProps, instance, setting } from "../props";
import type { DeclaredObject, DeclaredStack } from "../stack/declared";
import { interpolated, literal } from "../terraform/text";
import type { Policy, PolicyObject } from "./policy";
import { objectView, stackView } from "./view";

const check = instance(
  (value) => typeof value === "function",
  "is not a function; pass one that returns what is wrong",
);
const policyId = setting({ forbidden: /[^\w.-]/, problem: 'is not an id; write it like "nothing-public"' });

export const policiesSchema = z.array(
  object({ id: policyId, checkObject: check.optional(), checkStack: check.optional() }),
);

const exemptionSchema = object({
  id: setting(),
  reason: setting({ forbidden: /^\s+$/, problem: "is blank; say why the policy does not apply" }),
});

/** One call of `exempt`. It covers `scope` and everything inside it. */
interface Waiver {
  readonly scope: IConstruct;
  readonly id: string;
  readonly reason: string;
}

/** A stack's policies and the exemptions from them. */
export class Policies {
  private readonly waivers: Waiver[] = [];
  /** The unknown value that the running check has read. It is kept here, since the check may catch the thrown error. */
  private unknown?: string;

  constructor(
    private readonly stack: DeclaredStack,
    private readonly policies: readonly Policy[],
  ) {
    for (const [index, { id, checkObject, checkStack }] of policies.entries()) {
      const refuse = (problem: string): UserError =>
        new UserError(`[${stack.node.path}] policies[${index}]: ${quote(id)} ${problem}`);
      if (!checkObject && !checkStack) throw refuse("checks nothing; give it checkObject or checkStack");
      if (policies.findIndex((other) => other.id === id) < index)
        throw refuse("is also the id of an earlier policy; give each policy its own id");
    }
  }

  exempt(scope: IConstruct, id: string, reason: string): void {
    checkProps(`${scope.node.path}.exempt`, exemptionSchema, { id, reason });
    this.waivers.push({ scope, id, reason });
    appStateOf(scope).reading.forget();
  }

  /** Every failure of every policy, and every exemption from a policy that the stack does not have. */
  findings(): Finding[] {
    return appStateOf(this.stack).reading.once("policies", this, () => [...this.unknownIds(), ...this.failures()]);
  }

  /** Stores the exemptions in the state, so that a plan shows each new exemption without updating any object. */
  blocks(): Fields {
    const exemptions = this.waivers.flatMap(({ scope, id: policy, reason }): Exemption[] => {
      const keys = scope === this.stack ? [WHOLE_STACK] : this.objectsIn(scope).map(({ key }) => key);
      return keys.map((key) => ({ object: key, policy, reason: literal(reason) }));
    });
    if (exemptions.length === 0) return {};
    const instances = Object.fromEntries(exemptions.map((exemption) => [exemptionKey(exemption), exemption]));
    const block = { for_each: instances, input: interpolated("each.value") };
    return { resource: { terraform_data: { [BOOKKEEPING.exemption]: block } } };
  }

  private objectsIn(scope: IConstruct): DeclaredObject[] {
    return this.stack.objects.filter(({ node }) => node.scopes.includes(scope));
  }

  private unknownIds(): Finding[] {
    const ids = this.policies.map(({ id }) => id);
    return this.waivers
      .filter(({ id }) => !ids.includes(id))
      .map(({ scope, id }) => ({
        source: scope,
        place: "exempt",
        message: `${quote(id)} is not the id of a policy of ${this.stack.node.id}; ${didYouMean(id, ids)}`,
      }));
  }

  private failures(): Finding[] {
    const { stack, policies } = this;
    if (policies.length === 0) return [];
    const onUnknown = (what: string): never => {
      this.unknown ??= what;
      throw new Error(what);
    };
    const views = stack.objects.map((source): [DeclaredObject, PolicyObject] => [
      source,
      objectView(source, onUnknown),
    ]);
    return policies.flatMap((policy) => {
      const exempt = new Set(this.waivers.filter(({ id }) => id === policy.id).map(({ scope }) => scope));
      if (exempt.has(stack)) return [];
      const judged = views.filter(([{ node }]) => !node.scopes.some((scope) => exempt.has(scope)));
      const whole = stackView(
        stack.node.id,
        judged.map(([, view]) => view),
      );
      return [
        ...judged.flatMap(([source, view]) => this.run(policy, source, [source], () => policy.checkObject?.(view))),
        ...this.run(policy, stack, stack.objects, () => policy.checkStack?.(whole)),
      ];
    });
  }

  /** Runs one check of `source`, which looks at the objects `seen`. Only a check that returns nothing has passed. */
  private run({ id }: Policy, source: IConstruct, seen: readonly DeclaredObject[], judge: () => unknown): Finding[] {
    const waiver = `exempt(${quote(id)}, reason)`;
    let message: string | undefined;
    try {
      message = failureIn(judge(), waiver);
    } catch (error) {
      // A spec of the wrong shape has its own error, and is no fault of the policy.
      if (!seen.some(hasErrors)) message = `threw ${quote(String(error))}; fix the policy`;
    }
    if (this.unknown !== undefined)
      message = `cannot be checked, since ${this.unknown}; write plain values there, or call ${waiver} on that object`;
    this.unknown = undefined;
    return message === undefined ? [] : [{ source, place: `policy ${quote(id)}`, message }];
  }
}

function failureIn(result: unknown, waiver: string): string | undefined {
  if (result === undefined) return undefined;
  if (typeof result === "string" && result !== "") return `${result} (to accept this: ${waiver})`;
  const returned = result instanceof Promise ? "a promise" : quote(result);
  return `returned ${returned}; make it return what is wrong as text, or else undefined`;
}

function hasErrors({ rendered }: DeclaredObject): boolean {
  return rendered.findings.some(({ warningId }) => warningId === undefined);
}
