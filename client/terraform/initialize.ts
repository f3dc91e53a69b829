import fs from "node:fs";
import { dirname, join } from "node:path";
import { shortHash } from "../../core/basics/hash";
import { childOf, type Fields, mapValues } from "../../core/basics/values";
import { PROVIDER_LOCK_FILE } from "../../core/contract/provider-lock";
import type { AppStack } from "../app/synthesized";
import { printProgress } from "../process/terminal";
import { engineName, runEngine } from "./engine";

// What `init` installs is kept between commands, in a folder of cdktf.out for each set of its inputs. Such a folder never
// changes once it is complete, so commands share it safely, and none has to guess whether another `init` is due.

const CACHE = ".engine";
const UNUSED_FOR_MS = 24 * 60 * 60 * 1000;

/** The stack, ready for the engine. Like cdktf, this never migrates or abandons a state. */
export async function initialize(stack: AppStack): Promise<AppStack> {
  if (stack.dataDirectory !== undefined) return stack;
  const cache = join(dirname(dirname(stack.publicDirectory)), CACHE, stack.description.name);
  const lockFile = join(stack.directory, PROVIDER_LOCK_FILE);
  const prefix = `${hashInputs(stack, lockFile)}-`;
  fs.mkdirSync(cache, { recursive: true });
  const folders = fs.readdirSync(cache);
  // The lock file is copied last, and so marks a folder as complete.
  const found = folders.find((name) => name.startsWith(prefix) && fs.existsSync(join(cache, name, PROVIDER_LOCK_FILE)));
  if (found !== undefined) {
    fs.utimesSync(join(cache, found), new Date(), new Date());
    fs.copyFileSync(join(cache, found, PROVIDER_LOCK_FILE), lockFile);
    return { ...stack, dataDirectory: join(cache, found) };
  }

  for (const folder of folders.map((name) => join(cache, name))) {
    const usedAt = fs.statSync(folder, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (Date.now() - usedAt > UNUSED_FOR_MS) fs.rmSync(folder, { recursive: true, force: true });
  }
  printProgress(`Running ${engineName()} init`);
  const initialized = { ...stack, dataDirectory: fs.mkdtempSync(join(cache, prefix)) };
  await runEngine(initialized, ["init", "-no-color", "-lock=false"]);
  const kept = join(initialized.dataDirectory, PROVIDER_LOCK_FILE);
  fs.copyFileSync(lockFile, `${kept}.part`);
  fs.renameSync(`${kept}.part`, kept);
  return initialized;
}

function hashInputs({ config }: AppStack, lockFile: string): string {
  const modules = mapValues((config.module ?? {}) as Fields, (block) => [
    childOf(block, "source"),
    childOf(block, "version"),
  ]);
  const { TF_CLI_CONFIG_FILE, TF_CLI_ARGS_init, TF_WORKSPACE } = process.env;
  const locked = fs.existsSync(lockFile) ? fs.readFileSync(lockFile, "utf8") : "";
  return shortHash(
    JSON.stringify([
      engineName(),
      config.terraform,
      modules,
      locked,
      TF_CLI_CONFIG_FILE,
      TF_CLI_ARGS_init,
      TF_WORKSPACE,
    ]),
  );
}
