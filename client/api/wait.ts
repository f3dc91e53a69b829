import { setTimeout as sleep } from "node:timers/promises";
import { UserError } from "../../core/basics/user-error";
import { hasReason } from "./failures";

const FIRST_PAUSE_MS = 200;
const LONGEST_PAUSE_MS = 5000;

/** A condition's answer while it does not hold. At the timeout it is the error. */
export class NotYet extends UserError {}

/**
 * Asks `condition` at ever longer intervals, until it returns something other than `NotYet`. An outage of the API ends
 * the wait only at the timeout, and any other error at once. `isLast` tells the condition that the time is up.
 */
export async function waitFor<T>(
  timeoutSeconds: number,
  condition: (isLast: boolean) => Promise<T | NotYet>,
): Promise<T> {
  const deadline = Date.now() + timeoutSeconds * 1000;
  for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(pause * 1.5, LONGEST_PAUSE_MS)) {
    const isLast = Date.now() >= deadline;
    try {
      const outcome = await condition(isLast);
      if (!(outcome instanceof NotYet)) return outcome;
      if (isLast) throw outcome;
    } catch (error) {
      if (isLast || !hasReason(error, "unavailable")) throw error;
    }
    await sleep(Math.max(0, Math.min(pause, deadline - Date.now())));
  }
}
