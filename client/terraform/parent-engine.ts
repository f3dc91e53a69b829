import { existsSync, readFileSync, readlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { dataDirectory } from "./engine";

/**
 * For the hook of a data source: makes `runEngine` start the same binary that runs the plan. The binary on PATH may be
 * another version, which could refuse the configuration or write a state that the running plan cannot read.
 */
export function useParentEngine(): void {
  // Plain `tofu apply` sets no variable, but leaves its providers here.
  const isTofu = existsSync(join(dataDirectory("."), "providers", "registry.opentofu.org"));
  const engine = grandparent() ?? process.env.TERRAFORM_BINARY_NAME ?? (isTofu ? "tofu" : "terraform");
  process.env.TERRAFORM_BINARY_NAME = engine;
}

/** The program that started the provider that started this hook. Only Linux can tell. */
function grandparent(): string | undefined {
  try {
    const pid = /^PPid:\s*(\d+)/m.exec(readFileSync(`/proc/${process.ppid}/status`, "utf8"))?.[1] ?? "";
    const program = readlinkSync(`/proc/${pid}/exe`);
    // A version manager may put a process of its own around `node`.
    return /^(terraform|tofu)(?!-provider)/.test(basename(program)) ? program : undefined;
  } catch {
    return undefined;
  }
}
