import type { SynthesizedStack } from "../app/synthesized";
import { runWithLock } from "./locked-run";
import type { SavedPlan } from "./plan";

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
  /** A sensitive output has no value here. */
  readonly outputs?: Readonly<Record<string, { readonly sensitive: boolean; readonly value?: unknown }>>;
}

/** Applies a saved plan under the state's lock. The engine refuses one whose state has changed since. */
export function applyPlan(
  stack: SynthesizedStack,
  plan: SavedPlan,
  onEvent: (event: ApplyEvent) => void,
): Promise<void> {
  return runWithLock(stack.directory, ["apply", "-json", "-lock=true", plan.file], (line) => onEvent(eventOf(line)));
}

function eventOf(line: string): ApplyEvent {
  try {
    return JSON.parse(line) as ApplyEvent;
  } catch {
    // A few messages, such as those about the lock, are plain text even with -json.
    return { type: "log", "@message": line };
  }
}
