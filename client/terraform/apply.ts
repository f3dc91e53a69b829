import fs from "node:fs";
import { join } from "node:path";
import { PROGRESS_VARIABLE } from "../../core/contract/guard-hooks";
import type { AppStack } from "../app/synthesized";
import { privateDirectory } from "../process/private-directory";
import { runWithLock } from "./locked-run";
import { keepUnsavedState } from "./unsaved-state";

// The parts of the engine's machine-readable output that a deploy reads.

export interface Diagnostic {
  readonly severity: "error" | "warning";
  readonly summary: string;
  readonly detail?: string;
  /** The resource that it is about. */
  readonly address?: string;
}

export interface ApplyEvent {
  readonly type: string;
  readonly "@message"?: string;
  readonly hook?: {
    readonly resource: { readonly addr: string };
    readonly action?: string;
    readonly elapsed_seconds?: number;
    /** A line that a provisioner printed. */
    readonly output?: string;
  };
  readonly diagnostic?: Diagnostic;
  /** A line from a step of the guard, which does not come through the engine. */
  readonly progress?: string;
  /** A sensitive output has no value here. */
  readonly outputs?: Readonly<Record<string, { readonly sensitive: boolean; readonly value?: unknown }>>;
}

const PROGRESS_EVERY_MS = 100;

/** Applies a saved plan under the state's lock. The engine refuses one whose state has changed since. */
export async function applyPlan(stack: AppStack, file: string, onEvent: (event: ApplyEvent) => void): Promise<void> {
  const progressFile = join(privateDirectory(), "progress");
  const descriptor = fs.openSync(progressFile, "w+");
  let unfinished = "";
  const relay = (): void => {
    const lines = (unfinished + fs.readFileSync(descriptor, "utf8")).split("\n");
    unfinished = lines.pop() ?? "";
    for (const progress of lines) onEvent({ type: "progress", progress });
  };
  const timer = setInterval(relay, PROGRESS_EVERY_MS);
  try {
    const args = ["apply", "-json", "-lock=true", file];
    await runWithLock(stack, args, (line) => onEvent(eventOf(line)), { [PROGRESS_VARIABLE]: progressFile });
  } finally {
    clearInterval(timer);
    relay();
    fs.closeSync(descriptor);
    keepUnsavedState(stack);
  }
}

function eventOf(line: string): ApplyEvent {
  try {
    return JSON.parse(line) as ApplyEvent;
  } catch {
    // A few messages, such as those about the lock, are plain text even with -json.
    return { type: "log", "@message": line };
  }
}
