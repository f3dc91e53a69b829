// Writes the index of the kinds' declarations and that of their classes, so that a kind is listed by having a file.
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { type Generated, writeOrCheck } from "./generated";

const HEADING = "// Generated from this folder by scripts/kind-lists.ts. Do not edit.";

const DECLARATION = /^export const (\w+).* = defineKind\(/m;
const CLASS = /^export class (\w+) extends Application /m;

/** The index of a folder. `pattern` finds a kind's export in a file, and `exportOf` says what the index takes. */
function indexOf(path: string, pattern: RegExp, exportOf: (name: string) => string, ...more: string[]): Generated {
  const folder = join(__dirname, "..", path);
  const files = readdirSync(folder).filter((file) => file.endsWith(".ts"));
  const lines = files.toSorted().flatMap((file) => {
    const name = pattern.exec(readFileSync(join(folder, file), "utf8"))?.[1];
    return name === undefined ? [] : [`export ${exportOf(name)} from "./${basename(file, ".ts")}";`];
  });
  const text = [HEADING, "", ...lines, ...more, ""].join("\n");
  return { folder, heading: HEADING, files: new Map([["index.ts", text]]) };
}

writeOrCheck(() => indexOf("core/platform/kinds", DECLARATION, (name) => `{ ${name} }`));
writeOrCheck(() => indexOf("constructs/kinds", CLASS, () => "*", 'export type * from "./fields";'));
