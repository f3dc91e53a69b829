import { GetObjectCommand } from "@aws-sdk/client-s3";
import type { StackDescription } from "../../core/contract/stack-description";
import { describeLock, parseLockFile } from "../../core/terraform/lock";
import { customerKey, inWorkspace, stateClient } from "./s3";

const TIMEOUT_MS = 3000;

/**
 * The warning that a stack's state is locked, if the bucket shows that. The lock is only a hint to the commands that
 * look, so they neither fail nor wait long for it: `status` must work without access to the bucket.
 */
export async function warnOfLock({ name, state }: StackDescription): Promise<string[]> {
  if (state.locking !== "lockfile") return [];
  const { bucket: Bucket, key } = inWorkspace(state);
  let client;
  try {
    client = stateClient(state);
    const request = new GetObjectCommand({ Bucket, Key: `${key}.tflock`, ...customerKey(state) });
    const { Body } = await client.send(request, { abortSignal: AbortSignal.timeout(TIMEOUT_MS) });
    const lock = describeLock(name, parseLockFile((await Body?.transformToString()) ?? ""), Date.now());
    return [`${lock}. If that deploy was killed, run \`cdktf-devspace unlock ${name}\``];
  } catch {
    return [];
  } finally {
    client?.destroy();
  }
}
