import { hasReason, ignoring } from "../../client/api/failures";
import { NotYet, waitFor } from "../../client/api/wait";
import { oneLine } from "../../client/process/terminal";
import { countOf } from "../../core/basics/wording";
import type { Readiness } from "../../core/kubernetes/readiness";
import { reportProgress } from "./step";

/** How long a wait lasts before it looks for causes, and between two such looks. */
const SLOW_MS = 30_000;

type Causes = ReadonlyMap<string, readonly string[]>;

/**
 * Waits until every key is ready, and reports each change. At the timeout it fails with each object's last message. No
 * failure is final before then, because the platform retries forever. `explain` gives the causes for what is slow.
 */
export async function untilReady(
  keys: readonly string[],
  timeoutSeconds: number,
  look: () => Promise<ReadonlyMap<string, Readiness>>,
  explain?: (keys: readonly string[]) => Promise<Causes>,
): Promise<void> {
  if (keys.length === 0) return;
  const reported = new Map<string, string>();
  let causes: Causes = new Map();
  let explainedAt = Date.now();

  await waitFor(timeoutSeconds, async (isLast) => {
    const seen = await look().catch((error: unknown) => {
      if (!hasReason(error, "unavailable")) throw error;
      return new Map(keys.map((key) => [key, { ready: false, message: error.message }]));
    });
    const lines = [...seen].map(([key, readiness]) => [key, describe(key, readiness)] as const);
    const news = lines.filter(([key, line]) => reported.get(key) !== line);
    for (const [key, line] of news) reported.set(key, line);
    if (news.length > 0) reportProgress(news.map(([, line]) => line).join("\n"));

    const pending = [...seen].filter(([, { ready }]) => !ready);
    if (pending.length === 0) return undefined;
    if (explain && (isLast || Date.now() - explainedAt >= SLOW_MS)) {
      const found = (await explain(pending.map(([key]) => key)).catch(ignoring("unavailable"))) ?? causes;
      if (!isLast) reportNewCauses(found, causes);
      [causes, explainedAt] = [found, Date.now()];
    }
    return timedOut(pending, causes, timeoutSeconds);
  });
}

function describe(key: string, { ready, message }: Readiness): string {
  return ready ? `${key} is ready` : `${key} is not ready: ${oneLine(message)}`;
}

function reportNewCauses(causes: Causes, reported: Causes): void {
  for (const [key, lines] of causes) {
    for (const line of lines) if (!reported.get(key)?.includes(line)) reportProgress(`${key}: cause: ${oneLine(line)}`);
  }
}

function timedOut(pending: readonly [string, Readiness][], causes: Causes, timeoutSeconds: number): NotYet {
  return new NotYet(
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
