import { childOf, type Fields, isFields, isList } from "../../basics/values";

/** A field as the cloud's schema describes it. Generated modules hold these, so later releases must go on reading them. */
export interface CloudField {
  readonly type: "object" | "map" | "list" | "string" | "integer" | "number" | "boolean" | "intOrString" | "any";
  /** Of an object. */
  readonly fields?: Readonly<Record<string, CloudField>>;
  /** Of a map or a list. */
  readonly item?: CloudField;
  /** Set where the user must write the field, because no default reaches it. */
  readonly required?: boolean;
  readonly default?: unknown;
  readonly choices?: readonly string[];
  readonly pattern?: string;
  readonly minimum?: number;
  readonly maximum?: number;
  readonly description?: string;
}

/** Below this depth any value is accepted. Cozystack's own schemas have 7 levels. */
const DEEPEST = 20;

const SCALARS = ["string", "integer", "number", "boolean"] as const;

/** Reads the JSON schema of a spec. What it does not understand takes any value, so that nothing valid is refused. */
export function readCloudField(schema: unknown): CloudField {
  return read(schema, 0, true);
}

/** `hasValues`: whether the chart's defaults reach here. They do not inside entries, items and objects that have none. */
function read(node: unknown, depth: number, hasValues: boolean): CloudField {
  if (!isFields(node) || depth > DEEPEST) return { type: "any" };
  const { description, default: fallback } = node;
  return {
    ...(structureOf(node, depth, hasValues) ?? scalarOf(node)),
    ...(fallback !== undefined && { default: fallback }),
    ...(typeof description === "string" && { description }),
  };
}

function structureOf(node: Fields, depth: number, hasValues: boolean): CloudField | undefined {
  const { type, properties, additionalProperties, items, required } = node;
  if (type === "array" || isFields(items)) return { type: "list", item: read(items, depth + 1, false) };
  // No object literal can have a field called __proto__.
  const named = Object.entries(isFields(properties) ? properties : {}).filter(([key]) => key !== "__proto__");
  if (named.length === 0) {
    const isMap = type === "object" || isFields(properties) || isFields(additionalProperties);
    return isMap ? { type: "map", item: read(additionalProperties, depth + 1, false) } : undefined;
  }
  const fields = named.map(([key, child]): [string, CloudField] => {
    const isFilledIn = hasValues && childOf(child, "default") !== undefined;
    const isRequired = isList(required) && required.includes(key) && !isFilledIn;
    return [key, { ...read(child, depth + 1, isFilledIn), ...(isRequired && { required: true }) }];
  });
  return { type: "object", fields: Object.fromEntries(fields) };
}

function scalarOf(node: Fields): CloudField {
  const { pattern, minimum, maximum, enum: choices } = node;
  const type = node["x-kubernetes-int-or-string"] === true ? "intOrString" : SCALARS.find((one) => one === node.type);
  if (type === undefined) return { type: "any" };
  const isText = (choice: unknown): choice is string => typeof choice === "string";
  return {
    type,
    ...(type === "string" && isList(choices) && choices.length > 0 && choices.every(isText) && { choices }),
    ...(typeof pattern === "string" && { pattern }),
    ...(typeof minimum === "number" && { minimum }),
    ...(typeof maximum === "number" && { maximum }),
  };
}

export function fieldsIn({ fields = {} }: CloudField): [string, CloudField][] {
  return Object.entries(fields);
}

export function itemOf({ item = { type: "any" } }: CloudField): CloudField {
  return item;
}
