import path from "node:path";
import { readStack } from "../../client/app/synthesized";
import type { Deployment } from "./deployment";

/** A stack as the command would load it. */
export function stackOf(deployment: Deployment, name = deployment.stackName) {
  const publicDirectory = path.join(deployment.outdir, "stacks", name);
  return { ...readStack(publicDirectory)!, publicDirectory };
}

/** Runs a command's work in this process, with the environment that the command would have. */
export async function inEnvironment<T>(env: NodeJS.ProcessEnv, work: () => T | Promise<T>): Promise<T> {
  const replace = (wanted: NodeJS.ProcessEnv) => {
    for (const name of Object.keys(process.env)) delete process.env[name];
    for (const [name, value] of Object.entries(wanted)) if (value !== undefined) process.env[name] = value;
  };
  const before = { ...process.env };
  replace(env);
  try {
    return await work();
  } finally {
    replace(before);
  }
}
