import { type Command, Option } from "commander";
import { DEFAULT_PLATFORM, PLATFORMS } from "../../core/platform/releases";

export type Format = "text" | "json";

/** `--format`: text and json, and whatever else the command offers. */
export function formatOption(...extra: string[]): Option {
  return new Option("--format <format>", "how to print the result").choices(["text", "json", ...extra]).default("text");
}

export function platformOption(): Option {
  return new Option("--platform <platform>", "the release of the cloud").choices(PLATFORMS).default(DEFAULT_PLATFORM);
}

export function jobTimeoutOption(): Option {
  return new Option("--timeout <duration>", "how long each job may take, such as 90s, 45m or 2h").default("30m");
}

/** The flags that say how to sign in to a service, and how to reach it. */
export function addConnectOptions(command: Command): Command {
  return command
    .option("--user <user>", "whom to sign in as (default: the only user)")
    .option("--database <database>", "the database or virtual host (default: the user's only one)")
    .option("--via <[login@]kind/name>", "the virtual machine to go through (default: the tenant's only one)");
}

/** Splits the operands at `--`. Commander drops that, and joins what follows it to the others. */
export function splitCommand(operands: readonly string[]): { own: string[]; command: string[] } {
  const dashes = process.argv.indexOf("--");
  const command = dashes < 0 ? [] : process.argv.slice(dashes + 1);
  return { own: operands.slice(0, Math.max(0, operands.length - command.length)), command };
}
