import { GetObjectCommand } from "@aws-sdk/client-s3";
import { countOf } from "../../platform/wording";
import type { SynthesizedStack } from "../stack/synthesized";
import { customerKey, stateClient, storeError } from "../state/s3";
import { straysIn } from "../terraform/strays";
import { failed, ok, type Outcome, skipped, timeLimit } from "./finding";

/** Finds the tenant objects that other code put in this state. */
export async function checkStateContents({ description: { state }, config }: SynthesizedStack): Promise<Outcome> {
  const client = stateClient(state);
  let text: string | undefined;
  try {
    const command = new GetObjectCommand({ Bucket: state.bucket, Key: state.key, ...customerKey() });
    text = await (await client.send(command, timeLimit())).Body?.transformToString();
  } catch (error) {
    if ((error as Error).name === "NoSuchKey") return ok("there is no state yet");
    throw storeError(error, state, "s3:GetObject");
  } finally {
    client.destroy();
  }
  const strays = straysIn(text ?? "", config);
  if (!strays) return skipped("the state is encrypted, or of a form that this does not know");
  if (strays.length === 0) return ok("it has no tenant object that other code put there");
  const cause = `the state has ${countOf(strays.length, "object")} under addresses of other code, which a deploy would delete`;
  const remedy =
    "forget each address with `terraform state rm` before you plan, or give the stack a state.key of its own";
  return { ...failed({ cause, remedy }), details: strays.map(({ address, key }) => `${address} is ${key}`) };
}
