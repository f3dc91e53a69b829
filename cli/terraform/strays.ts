import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { API_VERSION } from "../../platform/devspace";
import { objectKey } from "../../platform/live-object";
import { type Fields, isList, valueAt } from "../../platform/values";
import { readStack } from "../stack/synthesized";
import { runEngine } from "./engine";

const attributes = z.object({ api_version: z.unknown(), kind: z.unknown(), name: z.unknown() }).partial();
const resource = z.object({
  module: z.string().optional(),
  mode: z.string(),
  type: z.string(),
  name: z.string(),
  instances: z.array(z.object({ attributes: attributes.optional() })),
});
const stateFile = z.object({ resources: z.array(resource) });

/** A tenant object that other code put in the state. The guard does not know it, so a deploy would delete it. */
export interface Stray {
  readonly address: string;
  readonly key: string;
}

/** `undefined` if the state is encrypted, or of a form that this does not know. */
export function straysIn(state: string, config: Fields): Stray[] | undefined {
  const handled = [config.moved, config.removed]
    .flatMap((blocks) => (isList(blocks) ? blocks : []))
    .map((block) => valueAt(block, ["from"]));
  return resourcesIn(state)?.flatMap(({ module, mode, type, name, instances }) => {
    const address = [...(module === undefined ? [] : [module]), type, name].join(".");
    const isDeclared =
      module === undefined ? valueAt(config, ["resource", type, name]) : valueAt(config, module.split(/[.[]/, 2));
    if (mode !== "managed" || type !== "kubectl_manifest" || isDeclared || handled.includes(address)) return [];
    return instances.flatMap(({ attributes: { api_version: apiVersion, kind, name: object } = {} }) => {
      const isOurs = module === undefined && name === `${String(kind).toLowerCase()}_${String(object)}`;
      return apiVersion !== API_VERSION || isOurs ? [] : [{ address, key: objectKey(String(kind), String(object)) }];
    });
  });
}

/** For a hook, which runs in the stack's directory while the engine holds the lock. Reading the state needs none. */
export async function straysInCurrentState(): Promise<Stray[]> {
  const directory = process.cwd();
  // Plain `tofu apply` sets no variable, but leaves its providers here.
  const isTofu = existsSync(join(process.env.TF_DATA_DIR ?? ".terraform", "providers", "registry.opentofu.org"));
  if (isTofu) process.env.TERRAFORM_BINARY_NAME ??= "tofu";
  // An engine that is not on PATH must not make every adoption fail. `doctor` makes the same check through S3.
  const state = await runEngine(directory, ["state", "pull"]).catch(() => "");
  return straysIn(state, readStack(directory)?.config ?? {}) ?? [];
}

function resourcesIn(text: string): z.infer<typeof resource>[] | undefined {
  try {
    return stateFile.safeParse(JSON.parse(text)).data?.resources;
  } catch {
    return undefined;
  }
}
