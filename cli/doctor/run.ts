import { countOf } from "../../core/basics/wording";
import type { Format } from "../lib/options";
import { loadStack } from "../../client/app/synthesize";
import { oneLine, type Paint, printJson, printResult, stdoutPaint, type Style } from "../../client/process/terminal";
import { examineCloud } from "./cloud";
import type { Finding } from "./finding";
import { examineState } from "./state";

const STYLES: Record<Finding["status"], Style> = { ok: "green", warning: "yellow", failed: "red", skipped: "dim" };
const STATUS_WIDTH = 9;
const CHECK_WIDTH = 18;

/** Runs the checks and returns the exit code. Each line is printed at once, so that a slow check is easy to spot. */
export async function doctor(name: string, format: Format): Promise<number> {
  const stack = await loadStack(name);
  const findings: Finding[] = [];
  const report = (finding: Finding): void => {
    findings.push(finding);
    if (format === "text") printResult(lines(finding, stdoutPaint()));
  };
  await examineCloud(stack, report);
  await examineState(stack, report);

  const failures = findings.filter(({ status }) => status === "failed").length;
  const verdict = failures > 0 ? `${countOf(failures, "check")} failed.` : "No check failed.";
  if (format === "json") printJson(findings.map(withEveryField));
  else printResult(`\n${verdict}`);
  return failures > 0 ? 1 : 0;
}

function withEveryField({ check, status, message, remedy, details = [] }: Finding): object {
  return { check, status, message, remedy: remedy ?? null, details };
}

function lines({ check, status, message, remedy, details = [] }: Finding, paint: Paint): string {
  const indent = " ".repeat(STATUS_WIDTH + CHECK_WIDTH);
  return [
    paint(STYLES[status], status.padEnd(STATUS_WIDTH)) + check.padEnd(CHECK_WIDTH) + oneLine(message),
    ...details.map((detail) => `${indent}  ${oneLine(detail)}`),
    ...(remedy === undefined ? [] : [`${indent}remedy: ${oneLine(remedy)}`]),
  ].join("\n");
}
