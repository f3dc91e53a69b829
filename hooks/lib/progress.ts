import type { Readiness } from "../../core/kubernetes/readiness";
import { UserError } from "../../core/basics/user-error";
import { countOf } from "../../core/basics/wording";
import { ClusterError } from "../../client/api/failures";
import { polls } from "../../client/process/polls";
import { oneLine, printProgress } from "../../client/process/terminal";

/** How long a wait lasts before it looks for causes, and between two such looks. */
const SLOW_MS = 30_000;

type Causes = ReadonlyMap<string, readonly string[]>;

/**
 * Polls until every key is ready, and prints each change. At the timeout it fails with each object's last message. No
 * failure is final before then, because the platform retries forever and the API can have a brief outage. `explain`
 * gives the causes for the objects that are slow.
 */
export async function waitUntilReady(
  keys: readonly string[],
  timeoutSeconds: number,
  look: () => Promise<(key: string) => Readiness>,
  explain?: (keys: readonly string[]) => Promise<Causes>,
): Promise<void> {
  const seen = new Map<string, Readiness>();
  let causes: Causes = new Map();
  let explainedAt = Date.now();
  for await (const isLast of polls(timeoutSeconds)) {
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
    if (explain && (isLast || Date.now() - explainedAt >= SLOW_MS)) {
      const found = (await explain(pending.map(([key]) => key)).catch(unlessApiFailure)) ?? causes;
      if (!isLast) printNewCauses(found, causes);
      [causes, explainedAt] = [found, Date.now()];
    }
    if (isLast) throw timedOut(pending, causes, timeoutSeconds);
  }
}

function unlessApiFailure(error: unknown): undefined {
  if (!(error instanceof ClusterError)) throw error;
}

function asNotReady(error: unknown): () => Readiness {
  if (!(error instanceof ClusterError)) throw error;
  return () => ({ ready: false, message: error.message });
}

function describe(key: string, { ready, message }: Readiness): string {
  return ready ? `${key} is ready` : `${key} is not ready: ${oneLine(message)}`;
}

function printNewCauses(causes: Causes, printed: Causes): void {
  for (const [key, lines] of causes) {
    for (const line of lines) if (!printed.get(key)?.includes(line)) printProgress(`${key}: cause: ${oneLine(line)}`);
  }
}

function timedOut(pending: readonly [string, Readiness][], causes: Causes, timeoutSeconds: number): UserError {
  return new UserError(
    [
      `${countOf(pending.length, "object")} not ready after ${timeoutSeconds}s:`,
      ...pending.flatMap(([key, { message }]) => [
        `  ${key}: ${oneLine(message)}`,
        ...(causes.get(key) ?? []).map((cause) => `    ${oneLine(cause)}`),
      ]),
      "Nothing was replaced. Fix the cause or raise the stack's readyTimeout, and deploy to wait again.",
    ].join("\n"),
    "recovering.md#an-object-is-not-ready",
  );
}
