import { type Command, Option } from "commander";
import { PLATFORMS } from "../../core/platform/releases";
import type { DiffFlags } from "./run";
import { formatOption } from "../lib/options";

export function addDiff(program: Command): void {
  const revision = new Option("--revision <numbers...>", "compare revision A with B, or with the latest");
  const platform = new Option("--platform <platform>", "preview the cloud's upgrade to this release, offline");
  program
    .command("diff")
    .description("review what a deploy would change: risks, fields, drift and size")
    .usage("<stacks...> [options]")
    .argument("<stacks...>", "the stacks' names; several are reviewed as one change")
    .option("--plan [file]", "review a saved plan (default: the one that `cdktf diff` saved)")
    .addOption(revision.conflicts("plan"))
    .addOption(platform.choices(PLATFORMS).conflicts(["plan", "revision"]))
    .option("--exit-code", "exit with 2 if there are changes or drift")
    .addOption(formatOption("markdown"))
    .action(async (stacks: string[], flags: DiffFlags) => {
      const { diff } = await import("./run.js");
      process.exitCode = await diff(stacks, flags);
    });
}
