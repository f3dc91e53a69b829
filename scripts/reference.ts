// Writes docs/reference from the kinds' declarations. With --check it writes nothing, and exits 1 if a page is stale.
import { join } from "node:path";
import type ts from "typescript";
import { KINDS } from "../core/platform/catalogue";
import { commentsOf, compile, ROOT } from "./reference/comments";
import { fileOf, indexPage } from "./reference/index-page";
import { kindPage } from "./reference/kind-page";
import { GENERATED } from "./reference/markdown";
import { type Generated, writeOrCheck } from "./generated";

export function referencePages(program: ts.Program): Generated {
  const kinds = KINDS.map((kind) => [kind, commentsOf(program, kind.kind)] as const);
  const files = new Map([
    ["README.md", indexPage(kinds.map(([kind, { summary }]) => [kind, summary]))],
    ...kinds.map(([kind, comments]) => [fileOf(kind), kindPage(kind, comments)] as const),
  ]);
  return { folder: join(ROOT, "docs/reference"), heading: GENERATED, files };
}

if (require.main === module) writeOrCheck(() => referencePages(compile()));
