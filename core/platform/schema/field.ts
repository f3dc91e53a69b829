import { z } from "zod";
import { atLeast, type Platform, releaseOf } from "../releases";
import { isFields, isList, mapValues, type Path } from "../../basics/values";
import { type Facts, factsOf, mergeFacts } from "./facts";

type Shape =
  | { readonly type: "object"; readonly fields: ReadonlyMap<string, Field> }
  | { readonly type: "map"; readonly key: Field; readonly item: Field }
  | { readonly type: "list"; readonly item: Field }
  | { readonly type: "string"; readonly choices?: readonly string[] }
  | { readonly type: "integer" | "boolean" | "quantity" | "intOrString" | "free" };

/** A field's declaration without zod's wrappers. Everything but the type check reads this form. */
export type Field = Shape & {
  readonly facts: Facts;
  readonly optional: boolean;
  readonly default?: unknown;
};

const described = new WeakMap<z.ZodType, Field>();

export function fieldOf(schema: z.ZodType): Field {
  const field = described.get(schema) ?? describe(schema);
  described.set(schema, field);
  return field;
}

function describe(schema: z.ZodType): Field {
  const facts = factsOf(schema);
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodDefault) {
    const inner = fieldOf(schema.def.innerType as z.ZodType);
    const fallback = schema instanceof z.ZodOptional ? inner.default : schema.def.defaultValue;
    return { ...inner, facts: mergeFacts(inner.facts, facts), optional: true, default: fallback };
  }
  return { ...shapeOf(schema, facts), facts, optional: false };
}

function shapeOf(schema: z.ZodType, facts: Facts): Shape {
  if (facts.type) return { type: facts.type };
  if (schema instanceof z.ZodObject) {
    const entries = Object.entries(schema.shape as Record<string, z.ZodType>);
    return { type: "object", fields: new Map(entries.map(([key, child]) => [key, fieldOf(child)])) };
  }
  if (schema instanceof z.ZodRecord) {
    return { type: "map", key: fieldOf(schema.keyType as z.ZodType), item: fieldOf(schema.valueType as z.ZodType) };
  }
  if (schema instanceof z.ZodArray) return { type: "list", item: fieldOf(schema.element as z.ZodType) };
  if (schema instanceof z.ZodEnum) return { type: "string", choices: schema.options.map(String) };
  if (schema instanceof z.ZodString) return { type: "string" };
  if (schema instanceof z.ZodNumber) return { type: "integer" };
  if (schema instanceof z.ZodBoolean) return { type: "boolean" };
  throw new Error(`a kind cannot declare a field of zod type ${schema.def.type}`);
}

export function childField(field: Field | undefined, key: string | number): Field | undefined {
  if (field?.type === "object") return field.fields.get(String(key));
  return field?.type === "map" || field?.type === "list" ? field.item : undefined;
}

export function fieldAt(root: Field, path: Path): Field | undefined {
  return path.reduce<Field | undefined>(childField, root);
}

export function isServed(field: Field, platform: Platform): boolean {
  return field.facts.since === undefined || atLeast(platform, field.facts.since);
}

export function choicesOn(field: Field, platform: Platform): readonly string[] | undefined {
  return field.facts.choicesOn?.[releaseOf(platform)] ?? (field.type === "string" ? field.choices : undefined);
}

export function defaultOn(field: Field, platform: Platform): unknown {
  return field.facts.defaultOn?.[releaseOf(platform)] ?? field.default;
}

/** Whether the field is a secret or has one somewhere inside. */
export function holdsSecret(field: Field): boolean {
  if (field.type === "object") return [...field.fields.values()].some(holdsSecret);
  return field.type === "map" || field.type === "list" ? holdsSecret(field.item) : field.facts.secret !== undefined;
}

/** Calls `visit` for each declared field that has a value, parents first. */
export function forEachField(
  field: Field,
  value: unknown,
  visit: (field: Field, value: unknown, path: Path) => void,
  path: Path = [],
): void {
  visit(field, value, path);
  if (field.type === "list" && isList(value)) {
    value.forEach((item, index) => forEachField(field.item, item, visit, [...path, index]));
  } else if (field.type !== "list" && isFields(value)) {
    for (const key of Object.keys(value)) {
      const declared = childField(field, key);
      if (declared) forEachField(declared, value[key], visit, [...path, key]);
    }
  }
}

/** A copy in which `rewrite` has replaced each declared field's value, parents first. */
export function mapFields(field: Field, value: unknown, rewrite: (field: Field, value: unknown) => unknown): unknown {
  const own = rewrite(field, value);
  if (field.type === "list") return isList(own) ? own.map((item) => mapFields(field.item, item, rewrite)) : own;
  if (!isFields(own) || (field.type !== "object" && field.type !== "map")) return own;
  return mapValues(own, (child, key) => {
    const declared = childField(field, key);
    return declared ? mapFields(declared, child, rewrite) : child;
  });
}
