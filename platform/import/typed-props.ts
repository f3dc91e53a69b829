import { bodyJson } from "../body-json";
import { checkSpec } from "../check/spec";
import type { Kind } from "../kind";
import { errorAt, type Problem } from "../problem";
import type { Platform } from "../releases";
import { type Field, fieldOf, forEachField, mapFields } from "../schema/field";
import { completeSpec } from "../spec";
import {
  childOf,
  type Fields,
  formatPath,
  isFields,
  isList,
  type Path,
  startsWith,
  valueAt,
  withValueAt,
} from "../values";
import { SecretVariable } from "./secrets";

export interface Override {
  /** From the spec. */
  readonly path: Path;
  readonly value: unknown;
  /** Why it is not among the props. */
  readonly reason?: string;
}

export interface Declaration {
  readonly props: Fields;
  readonly overrides: readonly Override[];
}

export interface Subject {
  readonly kind: Kind;
  readonly name: string;
  readonly tenant: string;
  readonly platform: Platform;
  /** The spec with its secrets in the clear, which Terraform will check against their fields' rules. */
  readonly plain: Fields;
}

/**
 * Splits a spec into props that compile and synthesize, and overrides that make up the difference. Where leaving fields
 * out does not help, the result is the reason why the kind's class cannot declare the object.
 */
export function typedDeclaration(subject: Subject, spec: Fields, written: Fields): Declaration | string {
  const { kind, platform } = subject;
  const reasons: Problem[] = [];
  let props = mapFields(fieldOf(kind.schema), written, tidied) as Fields;
  for (let errors = errorsIn(subject, props); errors.length > 0; errors = errorsIn(subject, props)) {
    const before = props;
    for (const { path, message } of errors) {
      const blamed = path[0] === "spec" ? removable(before, path.slice(1)) : [];
      if (blamed.length === 0) return `${formatPath(path)}: ${message}`;
      if (valueAt(props, blamed) === undefined) continue;
      props = withValueAt(props, blamed, undefined) as Fields;
      reasons.push(
        errorAt(blamed, blamed.length + 1 === path.length ? message : `${formatPath(path.slice(1))}: ${message}`),
      );
    }
  }
  const overrides = overridesFor(completeSpec(kind, props, platform), spec).map(({ path, value }) => {
    const found = reasons.findLast((reason) => reason.path.length === path.length && startsWith(reason.path, path));
    const mended = valueAt(props, path);
    const respelled =
      mended === undefined
        ? undefined
        : `the chart takes it only as ${bodyJson(mended)}; delete this override to send that`;
    return { path, value, reason: found?.message ?? respelled };
  });
  if (overrides.some(({ path }) => path[0] === "spec")) return "the spec has a field that is itself called spec";
  return { props, overrides };
}

/** Respelled as the construct would, and in the order of the reference, where the API sorts by the alphabet. */
function tidied(field: Field, value: unknown): unknown {
  if (field.type !== "object" || !isFields(value)) return field.facts.mend?.(value) ?? value;
  const order = [...field.fields.keys()];
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => order.indexOf(a) - order.indexOf(b)));
}

function errorsIn({ kind, name, tenant, platform, plain }: Subject, props: Fields): Problem[] {
  const errors = checkSpec(kind, name, completeSpec(kind, props, platform), platform, tenant).filter(
    ({ severity }) => severity === "error",
  );
  forEachField(fieldOf(kind.schema), props, (field, value, path) => {
    const refuse = (message: string): number => errors.push(errorAt(["spec", ...path], message));
    if (value instanceof SecretVariable) {
      const secret = String(valueAt(plain, path));
      const broken = field.facts.text?.find(
        ({ forbidden, warning }) => warning === undefined && forbidden.test(secret),
      );
      if (field.type !== "string") refuse("has the wrong type");
      else if (broken) refuse(`the value ${broken.problem}`);
    } else if (field.facts.secret === "always") {
      refuse("is empty or a placeholder, and the prop takes only a Secret");
    } else if (value === null) {
      refuse("null is no prop");
    }
  });
  return errors;
}

/** The nearest field that is written. An item cannot go by itself, since that would renumber the others. */
function removable(props: Fields, path: Path): Path {
  const isRemovable = typeof path.at(-1) === "string" && valueAt(props, path) !== undefined;
  return isRemovable || path.length === 0 ? path : removable(props, path.slice(0, -1));
}

/** What must be set for `sent` to have all of `wanted`. Keys that only `sent` has are defaults that a chart needs. */
export function overridesFor(sent: unknown, wanted: unknown, path: Path = []): Override[] {
  if (isFields(sent) && isFields(wanted)) {
    return Object.entries(wanted).flatMap(([key, child]) => overridesFor(childOf(sent, key), child, [...path, key]));
  }
  if (isList(sent) && isList(wanted) && sent.length === wanted.length) {
    return wanted.flatMap((item, index) => overridesFor(sent[index], item, [...path, index]));
  }
  return sent === wanted ? [] : [{ path, value: wanted }];
}
