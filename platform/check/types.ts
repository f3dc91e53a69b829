import type { z } from "zod";
import { errorAt, type Problem } from "../problem";
import type { Platform } from "../releases";
import { choicesOn, type Field, fieldAt, fieldOf, holdsSecret, isServed } from "../schema/field";
import { childOf, Deferred, formatPath, type Path, valueAt } from "../values";
import { didYouMean, nearest, quote } from "../wording";

const TYPE_NAMES: Record<Field["type"], string> = {
  object: "a map",
  map: "a map",
  free: "a map",
  list: "a list",
  string: "text",
  integer: "a whole number",
  boolean: "true or false",
  quantity: "a quantity",
  intOrString: "a whole number or text",
};

/** Compiling a parser for each of the many small objects costs more than it saves, even over 10,000 manifests. */
const WITHOUT_COMPILING = { jitless: true };

/** Runs zod, and words each of its issues with the value and a remedy. Deferred values pass. */
export function checkTypes(schema: z.ZodType, value: unknown, platform: Platform): Problem[] {
  const root = fieldOf(schema);
  return (schema.safeParse(value, WITHOUT_COMPILING).error?.issues ?? []).flatMap((issue) => {
    const path = issue.path as Path;
    const field = fieldAt(root, path);
    if (!field || isDeferredAt(value, path)) return [];
    if (issue.code === "unrecognized_keys") {
      return issue.keys.map((key) => errorAt([...path, key], unknownKey(field, key, platform)));
    }
    return [errorAt(path, wrongValue(issue, field, valueAt(value, path), platform))];
  });
}

function isDeferredAt(root: unknown, path: Path): boolean {
  let value = root;
  for (const key of path) {
    if (value instanceof Deferred) return true;
    value = childOf(value, key);
  }
  return value instanceof Deferred;
}

function unknownKey(parent: Field, key: string, platform: Platform): string {
  const hint = childOf(parent.facts.hints, key);
  if (typeof hint === "string") return `unknown field; ${hint}`;
  const siblings = servedKeys(parent, platform);
  const nested = nearest(key, siblings) === undefined ? findNested(parent, key, platform) : undefined;
  return `unknown field; ${nested ? `did you mean ${quote(formatPath(nested))}?` : didYouMean(key, siblings)}`;
}

function servedKeys(field: Field, platform: Platform): string[] {
  if (field.type !== "object") return [];
  return [...field.fields].filter(([, child]) => isServed(child, platform)).map(([key]) => key);
}

/** A field of that name one level down, where people often forget to put it. */
function findNested(parent: Field, key: string, platform: Platform): Path | undefined {
  const holder = servedKeys(parent, platform).find((sibling) => {
    const field = fieldAt(parent, [sibling]);
    return field !== undefined && servedKeys(field, platform).includes(key);
  });
  return holder === undefined ? undefined : [holder, key];
}

function wrongValue(issue: z.core.$ZodIssue, field: Field, value: unknown, platform: Platform): string {
  const expected = TYPE_NAMES[field.type];
  if (value === undefined && typeof issue.path.at(-1) === "number") return "is undefined; leave it out of the list";
  if (value === undefined) return `is required; set it to ${expected}`;
  if (value === null) {
    const isMap = expected === "a map";
    return `is null, which does not choose the default; ${isMap ? "write {} or " : ""}leave it out`;
  }
  const shown = show(field, value);
  const mended = field.facts.mend?.(value) ?? value;
  if (!Object.is(mended, value)) return `${shown} is refused in this spelling; write ${quote(mended)}`;
  const choices = choicesOn(field, platform);
  if (choices) return notAChoice(value, choices);
  if (issue.code === "too_small") return `${shown} is too small; use ${issue.minimum} or more`;
  if (issue.code === "too_big") return `${shown} is too large; use ${issue.maximum} or less`;
  if (issue.code === "custom") return `${shown} ${issue.message}`;
  return `${shown} is not ${expected}; ${typeRemedy(field, value)}`;
}

function typeRemedy(field: Field, value: unknown): string {
  if (field.type === "string" && typeof value !== "object") return "put it in quotes";
  const isQuoted = typeof value === "string" && /^(-?\d+|true|false)$/.test(value);
  if (isQuoted && (field.type === "integer" || field.type === "boolean")) return "write it without quotes";
  return field.facts.formerShape ?? `write ${TYPE_NAMES[field.type]}`;
}

export function notAChoice(value: unknown, choices: readonly string[]): string {
  // Versions are all near each other, so the nearest would be a guess at what the user wants.
  const isVersion = choices.every((choice) => /^v\d/.test(choice));
  const remedy = isVersion ? `use ${choices.join(", ")}` : didYouMean(String(value), choices);
  return `${quote(value)} is not one of the values taken; ${remedy}`;
}

/** A value as a message may show it. One that stands where a secret could is not shown. */
export function show(field: Field, value: unknown): string {
  return holdsSecret(field) && typeof value !== "object" ? "the value" : quote(value);
}
