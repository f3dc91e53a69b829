import { fileURLToPath } from "node:url";
import { projectPath } from "../../core/basics/project-paths";
import { errorAt, type Problem } from "../../core/basics/problem";
import { childOf, Deferred, type Fields, isFields, isList, type Path, valueAt } from "../../core/basics/values";
import { withValueAt } from "../../core/basics/values";
import { quote } from "../../core/basics/wording";
import type { Written } from "../objects/definition";

/** One call of a method such as `addUser`. */
export interface Addition {
  /** The top-level field of the spec. */
  readonly field: string;
  /** The entry's key in a map. An entry of a list has none, and is known by its `name`. */
  readonly key?: string;
  readonly entry: unknown;
  /** The file and line of the call. */
  readonly origin: string;
}

/**
 * The manifest with the additions after the entries from its props. If two entries have the same name, the first stays.
 */
export function withAdditions(written: Fields, additions: readonly Addition[]): Written {
  let manifest = written;
  const problems: Problem[] = [];
  const places: { path: Path; origin: string }[] = [];
  for (const { field, key, entry, origin } of additions) {
    const collection = valueAt(manifest, ["spec", field]) ?? (key === undefined ? [] : {});
    if (collection instanceof Deferred) {
      const message = `is a token, so the entry at ${origin} cannot be added to it; write its entries as plain values`;
      problems.push(errorAt(["spec", field], message));
    }
    // The check of the spec reports a collection of the wrong type.
    if (key === undefined ? !isList(collection) : !isFields(collection)) continue;

    const name = key ?? childOf(entry, "name");
    const taken = positionOf(collection, name);
    if (taken === undefined) {
      const path = ["spec", field, key ?? (collection as unknown[]).length];
      manifest = withValueAt(withValueAt(manifest, ["spec", field], collection), path, entry) as Fields;
      places.push({ path, origin });
    } else {
      const first = places.find(({ path }) => path[1] === field && path[2] === taken)?.origin;
      const where = `${first === undefined ? "in the props" : `at ${first}`} and at ${origin}`;
      problems.push(errorAt(["spec", field], `${quote(name)} is declared twice, ${where}; remove or rename one`));
    }
  }
  return { manifest, problems, places };
}

function positionOf(collection: unknown, name: unknown): string | number | undefined {
  if (typeof name !== "string") return undefined;
  if (!isList(collection)) return childOf(collection, name) === undefined ? undefined : name;
  const index = collection.findIndex((item) => childOf(item, "name") === name);
  return index < 0 ? undefined : index;
}

/** The line of a stack trace that has the user's call: after the heading, `callSite`, `addEntry` and `addUser`. */
const USERS_FRAME = 4;

/** Where the user's code called a method such as `addUser`, like `stacks/shop.ts:12`. */
export function callSite(): string {
  const frame = new Error().stack?.split("\n")[USERS_FRAME] ?? "";
  const [, file, line] = /(?:\(|at (?!.*\())(.+):(\d+):\d+\)?$/.exec(frame) ?? [];
  if (file === undefined || line === undefined) return "an unknown line";
  return `${projectPath(file.startsWith("file:") ? fileURLToPath(file) : file, process.cwd())}:${line}`;
}
