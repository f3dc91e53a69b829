/** A lock as Terraform keeps it in the bucket: an object that is written only if it does not exist. */
export interface Lock {
  /** Returns `false` if the store says that the lock is taken. */
  take(): Promise<boolean>;
  release(): Promise<void>;
}

/** A store that checks and writes in two steps can get one race right by chance. */
const RACES = 3;

/** Uses a lock that is held as several deploys would. Returns what the store does wrong, if anything. */
export async function findLockFault(lock: Lock): Promise<string | undefined> {
  if (await lock.take()) return "the store lets a second deploy take a lock that is held";
  await lock.release();
  if (!(await lock.take())) return "the store refuses a lock that was released, so no deploy could follow the first";
  for (let race = 0; race < RACES; race++) {
    await lock.release();
    const attempts = [lock.take(), lock.take()];
    // Both must have ended before an error starts the cleanup.
    await Promise.allSettled(attempts);
    if ((await Promise.all(attempts)).every(Boolean)) return "the store gives the lock to two deploys that ask at once";
  }
  return undefined;
}
