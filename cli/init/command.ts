import { type Command, Option } from "commander";
import { CI_SERVICES } from "./services";
import type { InitFlags } from "./run";
import { formatOption } from "../lib/options";

export function addInit(program: Command): void {
  program
    .command("init")
    .description("write a new project with a stack, a test and CI, and install its packages")
    .argument("[dir]", "the project's folder", ".")
    .option("--tenant <namespace>", "the tenant of the stack dev, such as tenant-acme")
    .option("--bucket <name>", "the S3 bucket for Terraform's state")
    .addOption(new Option("--ci <service>", "where CI runs (default: github)").choices(CI_SERVICES))
    .option("--no-install", "write the files, but do not run npm install")
    .addOption(formatOption())
    .action(async (directory: string, flags: InitFlags) => {
      const { init } = await import("./run.js");
      await init(directory, flags);
    });
}
