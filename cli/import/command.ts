import type { Command } from "commander";
import { type Format, formatOption } from "../lib/options";

export function addImport(program: Command): void {
  program
    .command("import")
    .description("print TypeScript for the tenant's objects that the app does not declare yet")
    .argument("<stack>", "the stack to import them into")
    .argument(
      "[file...]",
      "manifests to import instead of the live objects: files, directories, or - for standard input",
    )
    .addOption(formatOption())
    .action(async (stack: string, files: string[], { format }: { format: Format }) => {
      const { importObjects } = await import("./run.js");
      await importObjects(stack, files, format);
    });
}
