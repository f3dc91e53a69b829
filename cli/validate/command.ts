import type { Command } from "commander";
import { formatOption, platformOption } from "../lib/options";
import type { ValidateOptions } from "./run";

export function addValidate(program: Command): void {
  program
    .command("validate")
    .description("check manifests against the platform's rules, offline")
    .argument("<file...>", "YAML or JSON files, directories of them, or - for standard input")
    .addOption(platformOption())
    .addOption(formatOption())
    .action(async (files: string[], options: ValidateOptions) => {
      const { validate } = await import("./run.js");
      await validate(files, options);
    });
}
