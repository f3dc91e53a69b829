import { setTimeout as sleep } from "node:timers/promises";
import type { Readiness } from "../../platform/readiness";
import { UserError } from "../../platform/user-error";
import { countOf } from "../../platform/wording";
import { ClusterError } from "../cluster/failures";
import { oneLine, printProgress } from "../terminal";

const FIRST_PAUSE_MS = 200;
const LONGEST_PAUSE_MS = 5000;

/**
 * Polls until every key is ready, printing each change. At the timeout it fails with the last message of each.
 * A failure is not final before then, because the platform retries forever and an API can be away for a moment.
 */
export async function waitUntilReady(
  keys: readonly string[],
  timeoutSeconds: number,
  look: () => Promise<(key: string) => Readiness>,
): Promise<void> {
  const deadline = Date.now() + timeoutSeconds * 1000;
  const seen = new Map<string, Readiness>();
  for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(pause * 1.5, LONGEST_PAUSE_MS)) {
    const readinessOf = await look().catch(asNotReady);
    for (const key of keys) {
      const readiness = readinessOf(key);
      const line = describe(key, readiness);
      const previous = seen.get(key);
      if (!previous || describe(key, previous) !== line) printProgress(line);
      seen.set(key, readiness);
    }
    const pending = [...seen].filter(([, { ready }]) => !ready);
    if (pending.length === 0) return;
    if (Date.now() >= deadline) throw timedOut(pending, timeoutSeconds);
    await sleep(Math.min(pause, deadline - Date.now()));
  }
}

function asNotReady(error: unknown): () => Readiness {
  if (!(error instanceof ClusterError)) throw error;
  return () => ({ ready: false, message: error.message });
}

function describe(key: string, { ready, message }: Readiness): string {
  return ready ? `${key} is ready` : `${key} is not ready: ${oneLine(message)}`;
}

function timedOut(pending: readonly [string, Readiness][], timeoutSeconds: number): UserError {
  return new UserError(
    [
      `${countOf(pending.length, "object")} not ready after ${timeoutSeconds}s:`,
      ...pending.map(([key, { message }]) => `  ${key}: ${oneLine(message)}`),
      "Nothing was replaced. Mend the cause or raise the stack's readyTimeout, and deploy to wait again.",
    ].join("\n"),
  );
}
