import { type Fields, formatPath } from "../../core/basics/values";
import { expressionId, findExpressions } from "../../core/terraform/expressions";
import type { Finding } from "../findings";
import { interpolated, literal } from "../terraform/text";
import { latest, type Timing, Timings } from "../terraform/timing";
import type { DeclaredObject } from "./declared";

/** The first step of the guard that can be given a value. */
export type Step = "check" | "gate" | "ready";

/** What Terraform must compute for the guard, since cdk.tf.json has only the expressions. */
export interface GuardValues {
  /** For each step, by `expressionId`, the templates of the values that no earlier step gets. */
  readonly values: Record<Step, Record<string, string>>;
  /** By key, the template of the revision of each object that is not wholly known before that step. */
  readonly revisions: Record<Step, Record<string, string>>;
  readonly findings: Finding[];
}

const STEPS: Readonly<Record<Timing, Step>> = { plan: "check", apply: "gate", module: "ready", objects: "ready" };

const UNJUDGEABLE =
  "is computed from a kubectl resource of this stack, so nothing can check it before the first write; write it as a plain value, or take it from another stack";

export function sortValues(objects: readonly DeclaredObject[], config: Fields): GuardValues {
  const timings = new Timings(config);
  const sorted: GuardValues = {
    values: { check: {}, gate: {}, ready: {} },
    revisions: { check: {}, gate: {}, ready: {} },
    findings: [],
  };
  for (const object of objects) {
    const { yamlBody, revision } = object.rendered.body;
    if (typeof revision === "string") continue;
    const overall = timings.of(revision.expression);
    const judged = (STEPS[overall] === "ready" ? object.judgedTokens() : []).map(({ path, token }) => ({
      path,
      timing: latest(token.inputs.map((input) => timings.of(input))),
    }));
    for (const { path } of judged.filter(({ timing }) => timing === "objects")) {
      sorted.findings.push({ source: object, place: formatPath(path), message: UNJUDGEABLE });
    }
    // The gate waits for a module only if a rule needs its value: one that uses the provider would make a cycle.
    const needsModule = judged.some(({ timing }) => timing === "module");
    const stepOf = (timing: Timing): Step => STEPS[timing === "module" && needsModule ? "apply" : timing];
    for (const expression of findExpressions(yamlBody)) {
      sorted.values[stepOf(timings.of(expression))][expressionId(expression)] = interpolated(expression);
    }
    // Terraform reads a key as a template too.
    sorted.revisions[stepOf(overall)][literal(object.key)] = interpolated(revision.expression);
  }
  return sorted;
}
