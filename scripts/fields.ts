// Writes constructs/kinds/fields from the kinds' declarations. Editors show only a type's own comments, so each field's
// default and each nested type's name must be written out.
import { join } from "node:path";
import type ts from "typescript";
import { type DeclaredKind, declaredKinds } from "./fields/declarations";
import { fieldsModule, HEADING } from "./fields/module";
import { type Generated, writeOrCheck } from "./generated";
import { compile, ROOT } from "./reference/comments";

export function fieldModules(program: ts.Program): Generated {
  const moduleOf = ({ kind }: DeclaredKind): string => kind.kind.toLowerCase();
  const kinds = declaredKinds(program).toSorted((a, b) => moduleOf(a).localeCompare(moduleOf(b), "en"));
  const index = [HEADING, "", ...kinds.map((kind) => `export type * from "./${moduleOf(kind)}";`), ""].join("\n");
  return {
    folder: join(ROOT, "constructs/kinds/fields"),
    heading: HEADING,
    files: new Map([
      ["index.ts", index],
      ...kinds.map((kind) => [`${moduleOf(kind)}.ts`, fieldsModule(kind)] as const),
    ]),
  };
}

if (require.main === module) writeOrCheck(() => fieldModules(compile(join(ROOT, "core/platform/catalogue.ts"))));
