import type { z } from "zod";
import { errorAt, type Problem } from "../../basics/problem";
import type { Platform } from "../releases";
import { choicesOn, type Field, fieldAt, fieldOf, holdsSecret, isServed } from "../schema/field";
import { childOf, Deferred, formatPath, type Path, valueAt } from "../../basics/values";
import { didYouMean, nearest, quote } from "../../basics/wording";

export const TYPE_NAMES: Record<Field["type"], string> = {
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

/** Turns off zod's parser compilation, which costs more than it saves here, even over 10,000 manifests. */
const WITHOUT_COMPILING = { jitless: true };

/** Runs zod, and turns each issue into a message with the value and a remedy. Deferred values are skipped. */
export function checkTypes(schema: z.ZodType, value: unknown, platform: Platform): Problem[] {
  const root = fieldOf(schema);
  return (schema.safeParse(value, WITHOUT_COMPILING).error?.issues ?? []).flatMap((issue) => {
    const path = issue.path as Path;
    const field = fieldAt(root, path);
    if (!field || isDeferredAt(value, path)) return [];
    if (issue.code === "unrecognized_keys") {
      return issue.keys.map((key) => {
        // YAML reads `{password:x}` as one key, so the rest may be a secret.
        const [name = key, rest] = key.split(":");
        if (rest === undefined) return errorAt([...path, key], unknownKey(field, key, platform));
        return errorAt([...path, name], "has no space after its colon, which makes the value part of the key; add one");
      });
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

/** Looks for the unknown key one level down, since people often forget a level of nesting. */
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
  // A custom issue reads "fault; remedy", and only its remedy says what belongs there.
  if (issue.code === "custom" && (value === undefined || value === null)) {
    return issue.message.replace(/^[^;]*/, value === null ? "is null" : "is required");
  }
  if (value === undefined) return `is required; set it to ${expected}`;
  if (value === null) {
    const isMap = expected === "a map";
    return `is null, which does not choose the default; ${isMap ? "write {} or " : ""}leave it out`;
  }
  const shown = show(field, value);
  const mended = field.facts.mend?.(value) ?? value;
  if (!Object.is(mended, value)) return `${shown} is not accepted in this form; write ${quote(mended)}`;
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
  // List all versions: they are spelled alike, so the nearest spelling says nothing about what the user wants.
  const isVersion = choices.every((choice) => /^v\d/.test(choice));
  const remedy = isVersion ? `use ${choices.join(", ")}` : didYouMean(String(value), choices);
  return `${quote(value)} is not an allowed value; ${remedy}`;
}

/** Formats a value for a message. The value of a field that could hold a secret is hidden. */
export function show(field: Field, value: unknown): string {
  return holdsSecret(field) && typeof value !== "object" ? "the value" : quote(value);
}
