import { z } from "zod";
import { mapValues } from "../../basics/values";
import { quote } from "../../basics/wording";
import { withFacts } from "../schema/facts";
import { freeMap, intOrString, object } from "../schema/types";
import { type CloudField, itemOf } from "./cloud-field";

/** A cloud's field, declared as the model's own fields are, so that the same code checks it. */
export function schemaOf(field: CloudField): z.ZodType {
  const own = valueSchemaOf(field);
  if (field.required) return own;
  return field.default === undefined ? own.optional() : own.default(field.default);
}

/** Like `schemaOf`, for a value that is always present: a spec, a map entry or a list item. */
export function valueSchemaOf(field: CloudField): z.ZodType {
  switch (field.type) {
    case "object":
      return object(mapValues(field.fields ?? {}, schemaOf));
    case "map":
      return itemOf(field).type === "any" ? freeMap() : z.record(z.string(), valueSchemaOf(itemOf(field)));
    case "list":
      return z.array(valueSchemaOf(itemOf(field)));
    case "string":
      return field.choices ? z.enum(field.choices) : matching(z.string(), field);
    case "intOrString":
      return withFacts(matching(intOrString(), field), { type: "intOrString" });
    case "integer":
      return bounded(z.int(), field);
    case "boolean":
      return z.boolean();
    // The model has no type for the last two. As `intOrString`, nothing looks into them or converts them.
    case "number": {
      const isValid = (value: unknown): boolean => bounded(z.number(), field).safeParse(value).success;
      const range = [field.minimum, field.maximum].some((end) => end !== undefined) ? " in the field's range" : "";
      return withFacts(z.custom(isValid, `is not a number${range}; write one`), { type: "intOrString" });
    }
    case "any":
      return withFacts(
        z.custom((value) => value !== undefined, "is missing; give it a value"),
        { type: "intOrString" },
      );
  }
}

function bounded(number: z.ZodNumber, { minimum, maximum }: CloudField): z.ZodNumber {
  const least = minimum === undefined ? number : number.min(minimum);
  return maximum === undefined ? least : least.max(maximum);
}

function matching<T extends z.ZodType>(schema: T, { pattern }: CloudField): T {
  const form = pattern === undefined ? undefined : compiled(pattern);
  if (!form) return schema;
  const problem = `does not have the form that the cloud's schema asks for; write text that matches ${quote(pattern)}`;
  return schema.refine((value) => typeof value !== "string" || form.test(value), problem);
}

/** The cloud's patterns are Go's. The flag `u` makes JavaScript refuse the syntax that it would read differently. */
function compiled(pattern: string): RegExp | undefined {
  try {
    return new RegExp(pattern, "u");
  } catch {
    return undefined;
  }
}
