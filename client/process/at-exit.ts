import { constants } from "node:os";

const cleanups = new Set<() => void>();
const interceptors = new Set<(signal: NodeJS.Signals) => void>();
let isListening = false;

/** Runs `cleanup` when the process ends, also on a signal. Returns a function that cancels it. */
export function atExit(cleanup: () => void): () => void {
  listen();
  cleanups.add(cleanup);
  return () => void cleanups.delete(cleanup);
}

/** Hands Ctrl-C and other requests to stop to `intercept`, instead of exiting. Returns a function that cancels it. */
export function interceptSignals(intercept: (signal: NodeJS.Signals) => void): () => void {
  listen();
  interceptors.add(intercept);
  return () => void interceptors.delete(intercept);
}

/** The exit code that a shell reports for a process that this signal ended. */
export function exitCodeOf(signal: NodeJS.Signals): number {
  return 128 + constants.signals[signal];
}

function listen(): void {
  if (isListening) return;
  isListening = true;
  process.on("exit", () => cleanups.forEach((run) => run()));
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    process.on(signal, () => {
      if (interceptors.size === 0) process.exit(exitCodeOf(signal));
      interceptors.forEach((intercept) => intercept(signal));
    });
  }
}
