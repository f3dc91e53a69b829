import type { Command } from "commander";
import type { ConvertOptions } from "./run";
import { formatOption } from "../lib/options";

export function addConvert(program: Command): void {
  program
    .command("convert")
    .description("upgrade manifests of Cozystack, External Secrets and Karpenter")
    .argument("<file...>", "YAML or JSON files, directories of them, or - for standard input")
    .option(
      "--to <target>",
      "a platform such as 1.5, or an API version such as karpenter.sh/v1beta1 (default: the newest)",
    )
    .option("--write", "replace the files instead of printing them")
    .addOption(formatOption())
    .action(async (files: string[], options: ConvertOptions) => {
      const { convert } = await import("./run.js");
      await convert(files, options);
    });
}
