import { constants } from "node:os";

const cleanups = new Set<() => void>();
let isListening = false;

/** Runs `cleanup` when the process ends, also on a signal. Returns a function that cancels it. */
export function atExit(cleanup: () => void): () => void {
  if (!isListening) {
    isListening = true;
    process.on("exit", () => cleanups.forEach((run) => run()));
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
      process.on(signal, () => process.exit(128 + constants.signals[signal]));
    }
  }
  cleanups.add(cleanup);
  return () => void cleanups.delete(cleanup);
}
