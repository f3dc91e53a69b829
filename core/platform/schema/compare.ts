import type { Kind } from "../kind";
import type { Platform } from "../releases";
import { canonicalJson, childOf, type Fields, isFields, isList, type Path } from "../../basics/values";
import { listOf, quote } from "../../basics/wording";
import { choicesOn, defaultOn, type Field, fieldOf, isServed } from "./field";

export interface Difference {
  /** From the spec's root, with `*` for any entry of a map or item of a list. */
  readonly path: Path;
  /** `missing`: only the schema has the field. `extra`: only the model has it. */
  readonly aspect: "missing" | "extra" | "type" | "enum" | "required" | "default";
  readonly message: string;
}

const JSON_TYPES: Record<Field["type"], string> = {
  object: "object",
  map: "object",
  free: "object",
  list: "array",
  string: "string",
  integer: "integer",
  boolean: "boolean",
  quantity: "integer or string",
  intOrString: "integer or string",
};

interface Place {
  readonly path: Path;
  readonly platform: Platform;
  /**
   * Whether the chart's default values apply here. They do not in map entries, list items and objects with no default.
   */
  readonly hasValues: boolean;
  /** What the chart merges into an empty spec. */
  readonly merged: unknown;
}

/**
 * How the model of a kind differs from the JSON schema of its spec, which may be a chart's or the API's OpenAPI v3 one.
 * A node that says nothing of its type or its fields agrees with anything.
 */
export function compareSchema(kind: Kind, jsonSchema: unknown, platform: Platform): Difference[] {
  const merged = kind.merged?.({}, platform);
  return compare(fieldOf(kind.schema), jsonSchema, { path: [], platform, hasValues: true, merged });
}

function compare(field: Field, node: unknown, place: Place): Difference[] {
  if (!isFields(node)) return [];
  const [modelled, type] = [JSON_TYPES[field.type], typeOf(node)];
  if (type !== undefined && type !== modelled) {
    return [{ path: place.path, aspect: "type", message: `is ${type} in the schema, and ${modelled} in the model` }];
  }
  const own = type === undefined ? [] : [...compareChoices(field, node, place), ...compareDefault(field, node, place)];
  return [...own, ...compareChildren(field, node, place)];
}

function typeOf(node: Fields): string | undefined {
  if (node["x-kubernetes-int-or-string"] === true) return JSON_TYPES.quantity;
  const options = [node.anyOf, node.oneOf].find(isList)?.map((option) => childOf(option, "type"));
  const types = (options ?? [node.type].flat()).filter((type) => typeof type === "string");
  const named = types.filter((type) => type !== "" && type !== "null");
  return named.length === 0 ? undefined : named.toSorted().join(" or ");
}

function compareChoices(field: Field, node: Fields, { path, platform }: Place): Difference[] {
  const [modelled, listed] = [choicesOn(field, platform), isList(node.enum) ? node.enum.map(String) : undefined];
  const differ = (message: string): Difference[] => [{ path, aspect: "enum", message }];
  if (!modelled || !listed) {
    return modelled === listed ? [] : differ(`only the ${listed ? "schema" : "model"} limits its values`);
  }
  const only = (side: string, values: readonly string[], others: readonly string[]): Difference[] => {
    const own = values.filter((value) => !others.includes(value));
    return own.length === 0 ? [] : differ(`only the ${side} takes ${listOf(own.map(quote), "and")}`);
  };
  return [...only("schema", listed, modelled), ...only("model", modelled, listed)];
}

function compareDefault(field: Field, node: Fields, { path, platform, merged }: Place): Difference[] {
  // An object's defaults are those of its fields.
  if (field.type === "object") return [];
  // A default that constructs send is our own, so the chart need not have it.
  if (node.default === undefined && field.facts.sent !== undefined) return [];
  const show = (value: unknown): string => (value === undefined ? "none" : canonicalJson(value));
  const [modelled, listed] = [show(merged ?? defaultOn(field, platform)), show(node.default)];
  if (modelled === listed || [modelled, listed].every((text) => ["none", "{}", "[]"].includes(text))) return [];
  return [{ path, aspect: "default", message: `defaults to ${listed} in the schema, and to ${modelled} in the model` }];
}

function compareChildren(field: Field, node: Fields, place: Place): Difference[] {
  const entry = { ...place, path: [...place.path, "*"], hasValues: false, merged: undefined };
  if (field.type === "list") return compare(field.item, node.items, entry);
  const isMap = isFields(node.additionalProperties) && Object.keys(node.additionalProperties).length > 0;
  if (field.type === "map" && isMap) return compare(field.item, node.additionalProperties, entry);
  if (isMap) return [{ path: place.path, aspect: "type", message: "is a map of typed entries only in the schema" }];
  if (!isFields(node.properties)) return [];
  const fields =
    field.type === "object" ? [...field.fields].filter(([, child]) => isServed(child, place.platform)) : [];
  return compareFields(new Map(fields), node.properties, isList(node.required) ? node.required : [], place);
}

function compareFields(
  fields: ReadonlyMap<string, Field>,
  properties: Fields,
  required: readonly unknown[],
  place: Place,
): Difference[] {
  return [...new Set([...Object.keys(properties), ...fields.keys()])].flatMap((key): Difference[] => {
    const [field, node, path] = [fields.get(key), childOf(properties, key), [...place.path, key]];
    if (!field) return [{ path, aspect: "missing", message: "is in the schema, but not in the model" }];
    if (node === undefined) return [{ path, aspect: "extra", message: "is in the model, but not in the schema" }];

    const hasDefault = defaultOn(field, place.platform) !== undefined;
    const isDemanded = required.includes(key) && !(place.hasValues && hasDefault);
    const isModelled = !field.optional || field.facts.sent === "required";
    const message = `only the ${isDemanded ? "schema" : "model"} requires it`;
    const child = { ...place, path, hasValues: place.hasValues && hasDefault, merged: childOf(place.merged, key) };
    return [
      ...(isDemanded === isModelled ? [] : [{ path, aspect: "required", message } as const]),
      ...compare(field, node, child),
    ];
  });
}
