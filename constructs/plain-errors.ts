import { writeSync } from "node:fs";
import { UserError } from "../core/basics/user-error";

/**
 * Makes an uncaught `UserError` print only its message, without Node's source line and stack trace. Each function that
 * checks a user's arguments calls this, so that importing the package has no side effect.
 */
export function printUncaughtMistakesPlainly(): void {
  if (!process.listeners("uncaughtExceptionMonitor").includes(printIfMistake)) {
    process.on("uncaughtExceptionMonitor", printIfMistake);
  }
}

function printIfMistake(error: unknown): void {
  const isFatal = process.listenerCount("uncaughtException") === 0 && !process.hasUncaughtExceptionCaptureCallback();
  if (!(error instanceof UserError) || !isFatal) return;
  // Written synchronously and in full, which `console.error` does not promise for a pipe.
  writeAll(`error: ${error.message}\n`);
  process.exit(1);
}

function writeAll(text: string): void {
  let rest = Buffer.from(text);
  while (rest.length > 0) {
    try {
      rest = rest.subarray(writeSync(process.stderr.fd, rest));
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN") return;
    }
  }
}
