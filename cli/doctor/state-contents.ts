import { GetObjectCommand } from "@aws-sdk/client-s3";
import { z } from "zod";
import { API_VERSION } from "../../platform/devspace";
import { objectKey } from "../../platform/live-object";
import { valueAt } from "../../platform/values";
import { countOf } from "../../platform/wording";
import type { SynthesizedStack } from "../stack/synthesized";
import { customerKey, stateClient, storeError } from "../state/s3";
import { failed, ok, type Outcome, skipped, timeLimit } from "./finding";

const attributes = z.object({ api_version: z.unknown(), kind: z.unknown(), name: z.unknown() }).partial();
const resource = z.object({
  module: z.string().optional(),
  mode: z.string(),
  type: z.string(),
  name: z.string(),
  instances: z.array(z.object({ attributes: attributes.optional() })),
});
const stateFile = z.object({ resources: z.array(resource) });

/** Finds the tenant objects that other code put in this state. The guard does not know them, so a deploy would delete them. */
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
  const resources = resourcesIn(text ?? "");
  if (!resources) return skipped("the state is encrypted, or of a form that this does not know");

  const strays = resources.flatMap(({ module, mode, type, name, instances }) => {
    const isDeclared =
      module === undefined ? valueAt(config, ["resource", type, name]) : valueAt(config, module.split(/[.[]/, 2));
    if (mode !== "managed" || type !== "kubectl_manifest" || isDeclared) return [];
    return instances.flatMap(({ attributes: { api_version: apiVersion, kind, name: object } = {} }) => {
      const isOurs = module === undefined && name === `${String(kind).toLowerCase()}_${String(object)}`;
      const address = [...(module === undefined ? [] : [module]), type, name].join(".");
      return apiVersion !== API_VERSION || isOurs ? [] : [`${address} is ${objectKey(String(kind), String(object))}`];
    });
  });
  if (strays.length === 0) return ok("it has no tenant object that other code put there");
  const cause = `the state has ${countOf(strays.length, "object")} under addresses of other code, which a deploy would delete`;
  const remedy =
    "forget each address with `terraform state rm` before you plan, or give the stack a state.key of its own";
  return { ...failed({ cause, remedy }), details: strays };
}

function resourcesIn(text: string): z.infer<typeof resource>[] | undefined {
  try {
    return stateFile.safeParse(JSON.parse(text)).data?.resources;
  } catch {
    return undefined;
  }
}
