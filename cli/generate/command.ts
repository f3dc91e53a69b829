import type { Command } from "commander";
import type { GenerateFlags } from "./run";
import { formatOption } from "../lib/options";

export function addGenerate(program: Command): void {
  program
    .command("generate")
    .description("write typed constructs for the kinds and fields that the cloud has and this package lacks")
    .argument("<stack>", "a stack of that cloud")
    .option("--output <file>", "the module to write", "stacks/cloud.ts")
    .addOption(formatOption())
    .action(async (stack: string, flags: GenerateFlags) => {
      const { generate } = await import("./run.js");
      await generate(stack, flags);
    });
}
