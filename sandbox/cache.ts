import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { messageOf, UserError } from "../core/basics/user-error";
import { isRunning } from "./processes";

/** Something that the sandbox installs on its first run. */
export interface Installation {
  /** For messages, such as "the sandbox's programs". */
  readonly title: string;
  /** Where it is downloaded from, for messages. */
  readonly source: string;
  /** Its place in the cache. */
  readonly directory: string;
  /** Installs it into a directory that does not exist yet. */
  fill(directory: string): Promise<void>;
}

/** Holds the user's proxy variables as JSON. A running sandbox has no others, and needs these only to install. */
export const PROXIES_VARIABLE = "DEVSPACE_INSTALL_PROXIES";

export function cachePath(name: string): string {
  const cache = process.env.XDG_CACHE_HOME || path.join(os.homedir(), ".cache");
  return path.resolve(cache, "cdktf-devspace", name);
}

/**
 * Installs into the cache. Each attempt fills its own directory and then publishes it with a symbolic link, so an
 * interrupted install is never used and concurrent installs do no harm.
 */
export async function installInCache(installation: Installation): Promise<void> {
  const { title, source, directory } = installation;
  const attempt = `${directory}.${process.pid}`;
  try {
    fs.mkdirSync(path.dirname(directory), { recursive: true });
    removeAbandonedAttempts(directory);
    await installation.fill(attempt);
    fs.symlinkSync(path.basename(attempt), directory);
  } catch (error) {
    if (fs.existsSync(attempt)) fs.rmSync(attempt, { recursive: true });
    if (fs.existsSync(directory)) return;
    throw new UserError(
      `could not install ${title}: ${messageOf(error)}. ` +
        `Check that ${source} is reachable and that ${path.dirname(directory)} is writable, or set XDG_CACHE_HOME.`,
    );
  }
}

/** Runs a package manager, with its output on stderr. */
export async function runInstaller(program: string, args: readonly string[], signal?: AbortSignal): Promise<void> {
  signal?.throwIfAborted();
  const proxies = JSON.parse(process.env[PROXIES_VARIABLE] ?? "{}") as NodeJS.ProcessEnv;
  const child = spawn(program, args, { stdio: ["ignore", 2, 2], env: { ...process.env, ...proxies } });
  signal?.addEventListener("abort", () => child.kill());
  await once(child, "exit");
  if (child.exitCode === 0) return;
  throw new Error(`${path.basename(program)} ended with ${child.signalCode ?? `exit code ${String(child.exitCode)}`}`);
}

function removeAbandonedAttempts(published: string): void {
  const cache = path.dirname(published);
  for (const entry of fs.readdirSync(cache)) {
    const { name, ext } = path.parse(entry);
    if (name !== path.basename(published) || !ext) continue;
    const pid = Number(ext.slice(1));
    const abandoned = pid === process.pid || !isRunning(pid);
    if (abandoned && !fs.existsSync(published)) fs.rmSync(path.join(cache, entry), { recursive: true, force: true });
  }
  // Remove a link whose directory was deleted.
  if (fs.lstatSync(published, { throwIfNoEntry: false }) && !fs.existsSync(published)) fs.unlinkSync(published);
}
