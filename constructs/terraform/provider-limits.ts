import { errorAt, type Problem } from "../../core/basics/problem";
import type { TextRule } from "../../core/platform/schema/facts";
import { isFields, isList, type Path } from "../../core/basics/values";
import { Concatenation } from "./expression";
import { Unsendable } from "./tokens";

// The provider turns each manifest into JSON and reads that as YAML. Text that does not survive this is refused at
// synth, since no escaping on our side can protect it.

const UNCARRIED_RANGES = "\\x7f-\\x9f\ufffe\uffff";

export const CARRIED_BY_THE_PROVIDER: TextRule = {
  forbidden: new RegExp(`[${UNCARRIED_RANGES}]`),
  problem: "has a control character that the kubectl provider cannot send; remove it",
};

const UNCARRIED = new RegExp(`[${UNCARRIED_RANGES}\\p{Surrogate}]`, "u");

/** YAML's limit on a key's length. It applies after Go's JSON encoder has escaped characters such as `<`. */
const LONGEST_KEY = 1000;

/** What in a manifest cannot reach the API unchanged. */
export function unsendableIn(value: unknown, path: Path = []): Problem[] {
  if (isList(value)) return value.flatMap((item, index) => unsendableIn(item, [...path, index]));
  if (isFields(value)) {
    return Object.entries(value).flatMap(([key, child]) => {
      const problem = keyProblem(key);
      return problem === undefined ? unsendableIn(child, [...path, key]) : [errorAt(path, `has a key that ${problem}`)];
    });
  }
  if (value instanceof Concatenation) return value.parts.flatMap((part) => unsendableIn(part, path));
  const problem =
    value instanceof Unsendable ? value.problem : typeof value === "string" ? textProblem(value) : undefined;
  return problem === undefined ? [] : [errorAt(path, problem)];
}

function keyProblem(key: string): string | undefined {
  if (key === "<<") return 'is "<<", which the kubectl provider takes for a YAML merge; rename it';
  const isTooLong =
    key.length * 6 > LONGEST_KEY && JSON.stringify(key).replace(/[<>&\u2028\u2029]/g, "\\u0000").length > LONGEST_KEY;
  return isTooLong
    ? `is longer than the ${LONGEST_KEY} characters that the kubectl provider can send; shorten it`
    : textProblem(key);
}

function textProblem(text: string): string | undefined {
  const found = UNCARRIED.exec(text);
  if (!found) return undefined;
  const codePoint = found[0].charCodeAt(0).toString(16).toUpperCase().padStart(4, "0");
  return `has U+${codePoint} at position ${found.index + 1}, which the kubectl provider cannot send; remove it, or send the text as base64`;
}

/**
 * The maps that the provider prints in a random order, because its natural sort has cycles: `db2 < db10 < db1a < db2`.
 * Terraform would see a change in every plan and refuse to apply it, unless the map is masked.
 */
export function unsortableMaps(value: unknown, path: Path = []): Path[] {
  if (!isFields(value) && !isList(value)) return [];
  if (isFields(value) && mayHaveCycle(Object.keys(value))) return [path];
  return Object.entries(value).flatMap(([key, child]) =>
    unsortableMaps(child, [...path, isList(value) ? Number(key) : key]),
  );
}

/**
 * Whether keys may sort in a cycle: two keys differ after a digit, by a digit and by a letter, or a number overflows.
 */
function mayHaveCycle(keys: readonly string[]): boolean {
  if (keys.length < 3) return false;
  const numbered = keys.filter((key) => /\p{Nd}/u.test(key));
  if (numbered.some((key) => /\d{18}|(?![0-9])\p{Nd}/u.test(key))) return true;
  const startsBefore = (next: RegExp): string[] =>
    numbered.flatMap((key) => [...key.matchAll(next)].map(({ index }) => key.slice(0, index)));
  const beforeLetter = new Set(startsBefore(/(?<=\d)\p{L}/gu));
  return startsBefore(/(?<=\d)\d/g).some((start) => beforeLetter.has(start));
}
