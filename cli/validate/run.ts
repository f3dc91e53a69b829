import type { Platform } from "../../core/platform/releases";
import { countOf } from "../../core/basics/wording";
import type { Format } from "../lib/options";
import { printJson, printResult, stdoutPaint } from "../../client/process/terminal";
import { countErrors, formatFinding } from "../lib/findings";
import { judgeFiles } from "./judge";

export interface ValidateOptions {
  readonly platform: Platform;
  readonly format: Format;
}

export async function validate(files: readonly string[], { platform, format }: ValidateOptions): Promise<void> {
  const { findings, manifests } = await judgeFiles(files, platform);
  const errors = countErrors(findings);
  if (format === "json") {
    printJson(findings);
  } else {
    const paint = stdoutPaint();
    const counts = `${countOf(errors, "error")}, ${countOf(findings.length - errors, "warning")}`;
    const summary = `${countOf(manifests, "manifest")} checked for platform ${platform}: ${counts}`;
    printResult([...findings.map((finding) => formatFinding(finding, paint)), summary].join("\n"));
  }
  if (errors > 0) process.exitCode = 1;
}
