import { parseQuantity } from "../basics/quantity";
import type { Platform } from "./releases";
import { childField, defaultOn, type Field } from "./schema/field";
import { currentPreset } from "./sizing/sizes";
import { canonicalJson, childOf, formatPath, isFields, isList, mapValues, type Path } from "../basics/values";

/** A list's item by its name, a list's item by its position, or a map's key. */
export type Step = { readonly name: string } | number | string;

export interface Difference {
  readonly steps: readonly Step[];
  readonly before: unknown;
  readonly after: unknown;
  /** The declaration of the field, if its kind has one. */
  readonly field?: Field;
  /** `before` and `after` are the names of the list's items. */
  readonly reordered?: true;
}

/** The smallest parts in which two values differ. Values that only differ in spelling are equal. */
export function differences(before: unknown, after: unknown, field?: Field, steps: readonly Step[] = []): Difference[] {
  if (before === after || (isAbsent(before) && isAbsent(after))) return [];
  const inside = (step: Step, old: unknown, value: unknown): Difference[] =>
    differences(old, value, childField(field, typeof step === "object" ? 0 : step), [...steps, step]);

  if (isFields(before) && isFields(after)) {
    const keys = [...new Set([...Object.keys(before), ...Object.keys(after)])].sort();
    return keys.flatMap((key) => inside(key, childOf(before, key), childOf(after, key)));
  }
  if (isList(before) && isList(after)) {
    const [old, named] = [byName(before), byName(after)];
    if (old && named) {
      const names = [...new Set([...old.keys(), ...named.keys()])];
      const items = names.flatMap((name) => inside({ name }, old.get(name), named.get(name)));
      const shared = (a: typeof old, b: typeof old): string => canonicalJson([...a.keys()].filter((key) => b.has(key)));
      if (shared(old, named) === shared(named, old)) return items;
      return [{ steps, before: [...old.keys()], after: [...named.keys()], field, reordered: true }, ...items];
    }
    if (before.length === after.length) {
      const items = before.flatMap((item, index) => inside(index, item, after[index]));
      // A list of plain values reads better as a whole.
      if (items.length === 0 || before.some(isFields)) return items;
    }
  } else if (isRespelled(before, after, field, steps)) return [];
  return [{ steps, before: before ?? undefined, after: after ?? undefined, field }];
}

function isAbsent(value: unknown): boolean {
  return value === undefined || value === null;
}

/** A list's items by name, or `undefined` unless every item has a unique name. */
export function byName(list: readonly unknown[]): Map<string, unknown> | undefined {
  const items = new Map<string, unknown>();
  for (const item of list) {
    const name = childOf(item, "name");
    if (typeof name !== "string" || items.has(name)) return undefined;
    items.set(name, item);
  }
  return items;
}

/** The paths that usually hold quantities, for kinds that have no declaration. */
const QUANTITY_PLACE =
  /^spec\.(.*\.)?((limits|requests|hard|capacity|max|min)\.[^[]+|cpu|memory|storage|size(Limit)?)$/;

function isRespelled(before: unknown, after: unknown, field: Field | undefined, steps: readonly Step[]): boolean {
  if (!isScalar(before) || !isScalar(after)) return false;
  const [old, text] = [String(before), String(after)];
  if (field?.type === "intOrString") return old === text;
  if (field && steps.at(-1) === "resourcesPreset") return currentPreset(old) === currentPreset(text);
  const amount = parseQuantity(before);
  const isQuantity = field ? field.type === "quantity" : QUANTITY_PLACE.test(formatSteps(steps));
  return isQuantity && amount !== undefined && amount === parseQuantity(after);
}

function isScalar(value: unknown): value is string | number {
  return typeof value === "string" || typeof value === "number";
}

/** `spec.topics[orders].partitions` */
export function formatSteps(steps: readonly Step[]): string {
  return steps
    .map((step, index) => (typeof step === "object" ? `[${step.name}]` : formatPath(index === 0 ? [step] : ["", step])))
    .join("");
}

/** A path in a spec as a report names it. */
export function placeIn(spec: unknown, path: Path): string {
  return formatSteps(["spec", ...stepsTo(spec, path)]);
}

/** A path in `value`, with the names of the items that it passes through. */
function stepsTo(value: unknown, [key, ...rest]: Path): Step[] {
  if (key === undefined) return [];
  const child = childOf(value, key);
  const step = isList(value) && child && byName(value) ? { name: childOf(child, "name") as string } : key;
  return [step, ...stepsTo(child, rest)];
}

export function valueAlong(root: unknown, steps: readonly Step[]): unknown {
  return steps.reduce<unknown>((value, step) => {
    if (typeof step !== "object") return childOf(value, step);
    return isList(value) ? byName(value)?.get(step.name) : undefined;
  }, root);
}

/** Whether two paths are equal, or one is inside the other. */
export function overlap(a: readonly Step[], b: readonly Step[]): boolean {
  const shared = Math.min(a.length, b.length);
  return canonicalJson(a.slice(0, shared)) === canonicalJson(b.slice(0, shared));
}

/** An added or removed part, without the defaults that were filled in to compare it. */
export function withoutDefaults(value: unknown, field: Field | undefined, platform: Platform): unknown {
  if (field && isList(value)) return value.map((item) => withoutDefaults(item, childField(field, 0), platform));
  if (!field || !isFields(value)) return value;
  const children = mapValues(value, (child, key) => withoutDefaults(child, childField(field, key), platform));
  if (field.type !== "object") return children;
  return Object.fromEntries(
    Object.entries(children).filter(([key, child]) => {
      const declared = childField(field, key);
      return !declared || differences(defaultOn(declared, platform), child, declared).length > 0;
    }),
  );
}
