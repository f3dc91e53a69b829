import { docComment, keyLiteral, stringLiteral } from "../import/syntax";
import { type CloudField, fieldsIn, itemOf } from "../platform/cloud/cloud-field";
import { childField, type Field } from "../platform/schema/field";

// Prints a cloud's fields as TypeScript types. It names no global type, since a kind may have the same name.

export const TOKEN_TYPE = "cdktf.IResolvable";

const SCALAR_TYPES = {
  string: "string",
  integer: "number",
  number: "number",
  boolean: "boolean",
  intOrString: "string | number",
};

/** `known` is the package's own field. With it, `field` only leads to additions, and `Extended` joins the two types. */
export function typeOf(field: CloudField, known: Field | undefined): string {
  const orToken = (type: string): string => (known ? type : `${type} | ${TOKEN_TYPE}`);
  const itemType = (): string => typeOf(itemOf(field), childField(known, "*"));
  switch (field.type) {
    case "object":
      return ["{", ...membersOf(field, known), "}"].join("\n");
    case "map":
      return `{ readonly [key: string]: ${itemType()} }`;
    case "list":
      return orToken(
        `readonly ${["object", "map", "any"].includes(itemOf(field).type) ? itemType() : `(${itemType()})`}[]`,
      );
    case "any":
      return "unknown";
    default:
      return orToken(field.choices?.map(stringLiteral).join(" | ") ?? SCALAR_TYPES[field.type]);
  }
}

function membersOf(parent: CloudField, known: Field | undefined): string[] {
  return fieldsIn(parent).flatMap(([key, field]) => {
    const own = childField(known, key);
    const prose = [field.description ?? "", known && !own ? "No chart rule checks it." : ""].join(" ");
    const fallback = field.required || field.default === undefined ? undefined : JSON.stringify(field.default);
    return [
      ...docComment(prose, fallback),
      `readonly ${keyLiteral(key)}${field.required ? "" : "?"}: ${typeOf(field, own)};`,
    ];
  });
}
