import { bodyJson } from "../yaml/body-json";
import { checkSpec } from "../platform/check/spec";
import type { Kind } from "../platform/kind";
import { errorAt, type Problem } from "../basics/problem";
import type { Platform } from "../platform/releases";
import { type Field, fieldOf, forEachField, mapFields } from "../platform/schema/field";
import { completeSpec } from "../platform/spec";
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
} from "../basics/values";
import { SecretVariable } from "./secrets";

export interface Override {
  /** The path from the spec's root. */
  readonly path: Path;
  readonly value: unknown;
  /** Why the value cannot be a prop. */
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
  /** The spec with its real secrets, because Terraform will check each secret against its field's rules. */
  readonly plain: Fields;
}

/**
 * Splits a spec into props that compile and synthesize, and overrides for the rest. If the kind's class cannot declare
 * the object even with overrides, returns the reason as a string.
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

/** Spells values as the construct would, and orders keys as the reference does. The API sorts them alphabetically. */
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
      refuse("a prop cannot be null");
    }
  });
  return errors;
}

/** The nearest enclosing field that is set. A list item is never removed alone, as that would renumber the others. */
function removable(props: Fields, path: Path): Path {
  const isRemovable = typeof path.at(-1) === "string" && valueAt(props, path) !== undefined;
  return isRemovable || path.length === 0 ? path : removable(props, path.slice(0, -1));
}

/** The overrides that make `sent` contain all of `wanted`. Extra keys in `sent` are defaults that a chart needs. */
export function overridesFor(sent: unknown, wanted: unknown, path: Path = []): Override[] {
  if (isFields(sent) && isFields(wanted)) {
    return Object.entries(wanted).flatMap(([key, child]) => overridesFor(childOf(sent, key), child, [...path, key]));
  }
  if (isList(sent) && isList(wanted) && sent.length === wanted.length) {
    return wanted.flatMap((item, index) => overridesFor(sent[index], item, [...path, index]));
  }
  return sent === wanted ? [] : [{ path, value: wanted }];
}
