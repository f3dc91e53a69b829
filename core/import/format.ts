import * as babel from "prettier/plugins/babel";
import * as estree from "prettier/plugins/estree";
import { format } from "prettier/standalone";

/** Lays out the source that `import` and `generate` write. */
export function formatTypeScript(source: string): Promise<string> {
  return format(source, { parser: "babel-ts", plugins: [babel, estree], printWidth: 120 });
}
