import { writeSync } from "node:fs";
import { UserError } from "../platform/user-error";

/** An app that dies of a user's mistake exits as it would anyway, but prints the message without Node's trimmings. */
export function printUncaughtMistakesPlainly(): void {
  process.on("uncaughtExceptionMonitor", (error) => {
    const isFatal = process.listenerCount("uncaughtException") === 0 && !process.hasUncaughtExceptionCaptureCallback();
    if (!(error instanceof UserError) || !isFatal) return;
    // Written synchronously and in full, which `console.error` does not promise for a pipe.
    writeAll(`error: ${error.message}\n`);
    process.exit(1);
  });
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
