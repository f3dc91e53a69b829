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
import type { DevSpaceStack } from "../stack/stack";
import { Blocks } from "../terraform/blocks";
import { interpolated, literal } from "../terraform/text";
import type { OnUnknown } from "./sealed";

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
  keys: z.array(setting()).optional(),
});

/** An object or a hook that policies judge. */
export interface PolicySubject<View> {
  /** The construct that declares it. */
  readonly source: IConstruct;
  readonly key: string;
  readonly view: (onUnknown: OnUnknown) => View;
  /** Whether synth reports that its manifest is wrong. */
  readonly hasErrors: boolean;
  /** Set for a chart's hook, whose `source` is the whole chart. */
  readonly isHook?: true;
  /** Set if the view has secrets: hides them in what a policy says. */
  readonly mask?: (text: string) => string;
}

/** A `Policy` or a `WorkloadPolicy`. */
interface Checks<View, Whole> {
  readonly id: string;
  readonly checkObject?: (object: View) => string | undefined;
  readonly checkStack?: (stack: Whole) => string | undefined;
}

/** One call of `exempt`. It covers `scope` and everything inside it, or only the objects there that `keys` names. */
interface Waiver {
  readonly scope: IConstruct;
  readonly id: string;
  readonly reason: string;
  readonly keys?: readonly string[];
}

/** A stack's policies and the exemptions from them. `View` is what a policy sees of an object, and `Whole` of the stack. */
export class Policies<View, Whole> {
  private readonly policies: readonly Checks<View, Whole>[];
  private readonly waivers: Waiver[] = [];
  /** The unknown value that the running check has read. It is kept here, since the check may catch the thrown error. */
  private unknown?: string;

  constructor(
    private readonly stack: DevSpaceStack,
    policies: readonly Checks<View, Whole>[],
    private readonly listSubjects: () => PolicySubject<View>[],
    private readonly viewStack: (name: string, objects: readonly View[]) => Whole,
  ) {
    this.policies = [...policies];
    for (const [index, { id, checkObject, checkStack }] of policies.entries()) {
      const refuse = (problem: string): UserError =>
        new UserError(`[${stack.node.path}] policies[${index}]: ${quote(id)} ${problem}`);
      if (!checkObject && !checkStack) throw refuse("checks nothing; give it checkObject or checkStack");
      if (policies.findIndex((other) => other.id === id) < index)
        throw refuse("is also the id of an earlier policy; give each policy its own id");
    }
    stack.rechecks.push(() =>
      appStateOf(stack).reading.once("policies", this, () => [...this.findIdleWaivers(), ...this.findFailures()]),
    );
    new Blocks(stack.internals, "exemptions", () => this.blocks());
  }

  exempt(scope: IConstruct, id: string, reason: string, keys?: readonly string[]): void {
    checkProps(`${scope.node.path}.exempt`, exemptionSchema, { id, reason, keys });
    this.waivers.push({ scope, id, reason, keys });
    appStateOf(scope).reading.forget();
  }

  private get subjects(): PolicySubject<View>[] {
    return appStateOf(this.stack).reading.once("policy subjects", this, this.listSubjects);
  }

  /** Stores the exemptions in the state, so that a plan shows each new exemption without updating any object. */
  private blocks(): Fields {
    const exemptions = this.waivers.flatMap((waiver): Exemption[] => {
      const keys = waiver.scope === this.stack ? [WHOLE_STACK] : this.listCovered(waiver);
      return keys.map((key) => ({ object: literal(key), policy: waiver.id, reason: literal(waiver.reason) }));
    });
    if (exemptions.length === 0) return {};
    const instances = Object.fromEntries(exemptions.map((exemption) => [exemptionKey(exemption), exemption]));
    const block = { for_each: instances, input: interpolated("each.value") };
    return { resource: { terraform_data: { [BOOKKEEPING.exemption]: block } } };
  }

  private listCovered(waiver: Omit<Waiver, "id" | "reason">): string[] {
    return [...new Set(this.subjects.filter((subject) => covers(waiver, subject)).map(({ key }) => key))];
  }

  /** The exemptions that name a policy or an object that is not there. */
  private findIdleWaivers(): Finding[] {
    const ids = this.policies.map(({ id }) => id);
    return this.waivers.flatMap(({ scope, id, keys }) => {
      const known = keys ? this.listCovered({ scope }) : [];
      const ofId = `${quote(id)} is not the id of a policy of ${this.stack.node.id}; ${didYouMean(id, ids)}`;
      const ofKeys = (keys ?? [])
        .filter((key) => !known.includes(key))
        .map((key) => `${quote(key)} is not the key of one of its objects; ${didYouMean(key, known)}`);
      return [...(ids.includes(id) ? [] : [ofId]), ...ofKeys].map((message) => ({
        source: scope,
        place: "exempt",
        message,
      }));
    });
  }

  private findFailures(): Finding[] {
    const { stack, policies } = this;
    if (policies.length === 0) return [];
    const onUnknown = (what: string): never => {
      this.unknown ??= what;
      throw new Error(what);
    };
    const views = this.subjects.map((subject) => ({ subject, view: subject.view(onUnknown) }));
    const failures = policies.flatMap(({ id, checkObject, checkStack }) => {
      const waivers = this.waivers.filter((waiver) => waiver.id === id);
      if (waivers.some(({ scope }) => scope === stack)) return [];
      const judged = views.filter(({ subject }) => !waivers.some((waiver) => covers(waiver, subject)));
      const whole = this.viewStack(
        stack.node.id,
        judged.map(({ view }) => view),
      );
      return [
        ...judged.flatMap(({ subject, view }) => this.run(id, subject, () => checkObject?.(view))),
        ...this.run(id, undefined, () => checkStack?.(whole)),
      ];
    });
    // A hook is judged for each event that it runs on.
    return [...new Map(failures.map((one) => [[one.source.node.path, one.place, one.message].join(), one])).values()];
  }

  /** Runs one check, of a subject or else of the stack. Only a check that returns nothing has passed. */
  private run(id: string, subject: PolicySubject<View> | undefined, judge: () => unknown): Finding[] {
    const seen = subject ? [subject] : this.subjects;
    const mask = (text: string): string => seen.reduce((rest, one) => one.mask?.(rest) ?? rest, text);
    const isWorkload = subject && this.stack.clusterName !== undefined;
    const only = isWorkload ? `, [${JSON.stringify(subject.key)}]` : "";
    const waiver = `exempt(${quote(id)}, reason${only})`;
    let message: string | undefined;
    try {
      const result = judge();
      message = failureIn(typeof result === "string" ? mask(result) : result, waiver);
    } catch (error) {
      // A spec of the wrong shape has its own error, and is no fault of the policy.
      if (!seen.some(({ hasErrors }) => hasErrors)) message = `threw ${quote(mask(String(error)))}; fix the policy`;
    }
    if (this.unknown !== undefined)
      message = `cannot be checked, since ${this.unknown}; write plain values there, or call ${waiver} on ${isWorkload ? "its construct" : "that object"}`;
    this.unknown = undefined;
    const place = `${subject?.isHook ? `hook ${subject.key}, ` : ""}policy ${quote(id)}`;
    return message === undefined ? [] : [{ source: subject?.source ?? this.stack, place, message }];
  }
}

function covers({ scope, keys }: Omit<Waiver, "id" | "reason">, { source, key }: PolicySubject<unknown>): boolean {
  return source.node.scopes.includes(scope) && (keys?.includes(key) ?? true);
}

function failureIn(result: unknown, waiver: string): string | undefined {
  if (result === undefined) return undefined;
  if (typeof result === "string" && result !== "") return `${result} (to accept this: ${waiver})`;
  const returned = result instanceof Promise ? "a promise" : quote(result);
  return `returned ${returned}; make it return what is wrong as text, or else undefined`;
}
