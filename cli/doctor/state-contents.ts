import { GetObjectCommand } from "@aws-sdk/client-s3";
import { childOf, isList } from "../../core/basics/values";
import { countOf } from "../../core/basics/wording";
import type { SynthesizedStack } from "../../client/app/synthesized";
import { customerKey, inWorkspace, stateClient, storeError } from "../../client/state/s3";
import { readRecorded } from "../../core/terraform/recorded";
import { failed, ok, type Outcome, skipped, timeLimit } from "./finding";

/** Finds the tenant objects that other code put in this state. */
export async function checkStateContents({ description, config }: SynthesizedStack): Promise<Outcome> {
  const { state } = description;
  const client = stateClient(state);
  let text: string | undefined;
  try {
    const command = new GetObjectCommand({ Bucket: state.bucket, Key: inWorkspace(state).key, ...customerKey(state) });
    text = await (await client.send(command, timeLimit())).Body?.transformToString();
  } catch (error) {
    if ((error as Error).name === "NoSuchKey") return ok("there is no state yet");
    // Without the second permission, S3 answers for a state that does not exist yet as for one that is forbidden.
    throw storeError(error, state, "s3:GetObject and s3:ListBucket");
  } finally {
    client.destroy();
  }
  const stateFile = parsed(text ?? "");
  if (!isList(childOf(stateFile, "resources"))) {
    return skipped("the state is encrypted, or in a format that doctor cannot read");
  }
  const { strays } = readRecorded(stateFile, description, config);
  if (strays.length === 0) return ok("the state has no tenant object that other code put there");
  const cause = `the state has ${countOf(strays.length, "object")} under addresses of other code, which a deploy would delete`;
  const remedy =
    "remove each address with `terraform state rm` before you plan, or give the stack a state.key of its own";
  return { ...failed({ cause, remedy }), details: strays.map(({ address, key }) => `${address} is ${key}`) };
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
