import { setTimeout as sleep } from "node:timers/promises";

const FIRST_PAUSE_MS = 200;
const LONGEST_PAUSE_MS = 5000;

/** Yields at once and then after ever longer pauses. Its last value, at the timeout, is `true`. */
export async function* polls(timeoutSeconds: number): AsyncGenerator<boolean> {
  const deadline = Date.now() + timeoutSeconds * 1000;
  yield false;
  for (let pause = FIRST_PAUSE_MS; Date.now() + pause < deadline; pause = Math.min(pause * 1.5, LONGEST_PAUSE_MS)) {
    await sleep(pause);
    yield false;
  }
  await sleep(Math.max(0, deadline - Date.now()));
  yield true;
}
