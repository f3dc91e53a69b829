import { z } from "zod";
import { parseQuantity } from "../../basics/quantity";
import { type Fields, isFields } from "../../basics/values";
import { listOf } from "../../basics/wording";
import { type TextRule, withFacts } from "./facts";

// In every declaration the input type is what a user may write in props, and the output type is the spec with its defaults.

/** Stands for `Secret` in an input type, which this folder cannot name. */
export interface SecretSlot {
  readonly secretSlot: true;
}

/**
 * Names a shape that other files use: `type PodFields = Shared<typeof fields>`. Without a name, or after a spread,
 * TypeScript publishes the shape without its fields' comments.
 */
export type Shared<Shape> = Pick<Shape, keyof Shape>;

type Joined<Shapes> = Shapes extends [infer First, ...infer Rest] ? First & Joined<Rest> : unknown;
type ObjectOf<Shapes> = z.ZodObject<Extract<Joined<Shapes>, z.ZodRawShape>, z.core.$strict>;

/** The fields of all these shapes, and no others. Unlike `z.strictObject`, it keeps their comments in published types. */
export function object<Shapes extends z.ZodRawShape[]>(...shapes: Shapes): ObjectOf<Shapes> {
  return z.strictObject(Object.fromEntries(shapes.flatMap((shape) => Object.entries(shape)))) as never;
}

/** A group of fields that may be left out as a whole, and then has all its defaults. */
export function section<Shapes extends z.ZodRawShape[]>(...shapes: Shapes): z.ZodDefault<ObjectOf<Shapes>> {
  // zod only validates. `effectiveSpec` fills in the defaults, which differ by release.
  return object(...shapes).default({} as never);
}

/** Entries by name; empty when left out. */
export function map<Item extends z.ZodType>(
  item: Item,
  ...keyRules: TextRule[]
): z.ZodDefault<z.ZodRecord<z.ZodString, Item>> {
  return z.record(text(...keyRules), item).default({});
}

/** Empty when left out. */
export function list<Item extends z.ZodType>(item: Item): z.ZodDefault<z.ZodArray<Item>> {
  return z.array(item).default([]);
}

export function text(...rules: TextRule[]): z.ZodString {
  return withFacts(z.string(), { text: rules });
}

/** Text of a certain form, for what a `TextRule` cannot say. `problem` continues a sentence that starts with the value. */
export function textLike(
  form: RegExp | ((text: string) => boolean),
  problem: string,
  ...rules: TextRule[]
): z.ZodString {
  const accepts = (value: string): boolean => (form instanceof RegExp ? form.test(value) : form(value));
  return withFacts(z.string().refine(accepts, problem), { text: rules });
}

/** Text that the chart's schema leaves open, and of which only these values work. */
export function textAmong<const Value extends string>(values: readonly Value[]): z.ZodType<Value, Value> {
  const accepts = (value: string): boolean => values.includes(value as Value);
  return textLike(accepts, `is not an allowed value; use ${listOf(values, "or")}`) as z.ZodType as z.ZodType<
    Value,
    Value
  >;
}

/** Text for which editors suggest the stock values, though a cloud may have others. */
export type Suggested<Stock extends string> = z.ZodType<string, Stock | (string & {})>;

export function flag(fallback: boolean): z.ZodDefault<z.ZodBoolean> {
  return z.boolean().default(fallback);
}

/** An integer within bounds. No chart's schema sets any, so give the bounds beyond which the operator fails. */
export function integer(least: number, most?: number): z.ZodNumber {
  return most === undefined ? z.int().min(least) : z.int().min(least).max(most);
}

/** A password or key. Props take only a `Secret` for it. */
export function secret(...rules: TextRule[]): z.ZodType<string, SecretSlot> {
  return withFacts(text(...rules), { secret: "always" }) as z.ZodType as z.ZodType<string, SecretSlot>;
}

/** A secret with the chart's default, which is a placeholder or empty. */
export function secretOr(fallback: string, ...rules: TextRule[]): z.ZodDefault<z.ZodType<string, SecretSlot>> {
  return secret(...rules).default(fallback);
}

export type Quantity = string | number;

function quantity(accepts: (amount: number) => boolean, remedy: string): z.ZodType<Quantity, Quantity> {
  const isValid = (value: unknown): boolean => {
    const amount = typeof value === "number" && !Number.isInteger(value) ? undefined : parseQuantity(value);
    return amount !== undefined && accepts(amount);
  };
  return withFacts(z.custom<Quantity>(isValid, remedy), { type: "quantity", mend: fractionAsText });
}

/** Helm refuses a fractional number, but takes the same amount as text. */
function fractionAsText(value: unknown): unknown {
  if (typeof value !== "number" || Number.isInteger(value) || !Number.isFinite(value)) return value;
  const thousandths = Number((value * 1000).toPrecision(12));
  return Number.isInteger(thousandths) ? `${thousandths}m` : value;
}

export function cores(): z.ZodType<Quantity, Quantity> {
  return quantity((amount) => amount >= 0.001, 'is not a number of cores; write a whole number or text such as "500m"');
}

/** A count that the schema types as a quantity, and that the chart pastes into an integer. */
export function wholeCount(): z.ZodType<Quantity, Quantity> {
  const isValid = (value: unknown): boolean =>
    (typeof value === "string" || typeof value === "number") && /^[1-9][0-9]*$/.test(String(value));
  const remedy = "is not a whole number above zero, and virtual machines have whole CPUs; write one such as 2";
  return withFacts(z.custom<Quantity>(isValid, remedy), { type: "quantity" });
}

/** A size in bytes. A size below a megabyte is refused, as its unit was forgotten (`10`) or mistyped (`512m`). */
export function bytes(): z.ZodType<Quantity, Quantity> {
  return quantity((amount) => amount >= 1e6, 'is not a usable size; write it with a unit, as in "512Mi" or "10Gi"');
}

export function amount(): z.ZodType<Quantity, Quantity> {
  return quantity((value) => value >= 0, 'is not a quantity; write a whole number or text such as "500m" or "10Gi"');
}

export function intOrString(): z.ZodType<string | number, string | number> {
  const isValid = (value: unknown): boolean => typeof value === "string" || Number.isInteger(value);
  const remedy = 'is neither a whole number nor text; write it in quotes, as in "on" or "0.9"';
  return withFacts(z.custom<string | number>(isValid, remedy), { type: "intOrString" });
}

/** A map that the chart passes on as it is. A `Secret` may stand anywhere inside. */
export function freeMap(): z.ZodType<Fields, Fields> {
  return withFacts(z.custom<Fields>(isFields, "is not a map; write keys and values"), { type: "free" });
}

/** A `freeMap` that is empty when left out. */
export function freeForm(): z.ZodDefault<z.ZodType<Fields, Fields>> {
  return freeMap().default({});
}
