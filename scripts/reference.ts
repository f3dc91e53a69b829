// Writes docs/reference from the kinds' declarations. With --check it writes nothing, and exits 1 if a page is stale.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type ts from "typescript";
import { KINDS } from "../platform/catalogue";
import { commentsOf, compile, ROOT } from "./reference/comments";
import { fileOf, indexPage } from "./reference/index-page";
import { kindPage } from "./reference/kind-page";
import { GENERATED } from "./reference/markdown";

export const REFERENCE = join(ROOT, "docs/reference");

/** Each page by its file's name. */
export function referencePages(program: ts.Program): Map<string, string> {
  const kinds = KINDS.map((kind) => [kind, commentsOf(program, kind.kind)] as const);
  return new Map([
    ["README.md", indexPage(kinds.map(([kind, { summary }]) => [kind, summary]))],
    ...kinds.map(([kind, comments]) => [fileOf(kind), kindPage(kind, comments)] as const),
  ]);
}

/** The pages that are missing or differ, and the generated ones that no kind has any more. */
export function stalePages(pages: ReadonlyMap<string, string>, folder: string): string[] {
  const files = existsSync(folder) ? readdirSync(folder).filter((file) => file.endsWith(".md")) : [];
  const found = new Map(files.map((file) => [file, readFileSync(join(folder, file), "utf8")]));
  const generated = files.filter((file) => found.get(file)?.startsWith(GENERATED));
  return [...new Set([...pages.keys(), ...generated])].filter((file) => found.get(file) !== pages.get(file));
}

function write(pages: ReadonlyMap<string, string>): void {
  mkdirSync(REFERENCE, { recursive: true });
  for (const file of stalePages(pages, REFERENCE)) {
    const text = pages.get(file);
    if (text === undefined) rmSync(join(REFERENCE, file));
    else writeFileSync(join(REFERENCE, file), text);
  }
}

/** Returns what went wrong, if anything did. */
function main(args: readonly string[]): string | undefined {
  if (args.some((argument) => argument !== "--check")) return "usage: reference.ts [--check]";
  const pages = referencePages(compile());
  if (args.length === 0) write(pages);
  const stale = stalePages(pages, REFERENCE);
  if (stale.length === 0) return undefined;
  return `docs/reference is stale (${stale.join(", ")}); run node --import tsx scripts/reference.ts`;
}

const failure = require.main === module ? main(process.argv.slice(2)) : undefined;
if (failure !== undefined) {
  console.error(failure);
  process.exitCode = 1;
}
