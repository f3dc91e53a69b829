import { Option } from "commander";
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
