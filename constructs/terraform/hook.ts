import { dirname, join } from "node:path";
import { literal } from "./text";

/** The command line of a program in cli/hooks/, which is always the compiled one, since Terraform starts plain node. */
export function hookCommand(name: string): string[] {
  const library = dirname(dirname(__dirname));
  const compiled = __filename.endsWith(".ts") ? join(library, "dist") : library;
  return ["node", literal(join(compiled, "cli", "hooks", `${name}.js`))];
}
