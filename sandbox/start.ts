import { fork } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import type { Platform } from "../platform/releases";
import { UserError } from "../platform/user-error";
import { checkTenantName } from "./cloud/tenants";
import { COMPILED, isWithheld, type SandboxAccess } from "./environment";
import { signalIfRunning } from "./processes";

export interface SandboxOptions {
  readonly platform: Platform;
  readonly tenants: readonly string[];
}

/** What the host process tells its parent. */
export type HostReport = { directory: string } | { ready: SandboxAccess } | { failure: string };

/** What a parent tells the host process. */
export type HostRequest = { guest: number | null };

export interface Sandbox {
  /** Resolves when it serves. */
  readonly ready: Promise<SandboxAccess>;
  /** Resolves when nothing of it is left, with the reason unless `stop` was the cause. */
  readonly ended: Promise<UserError | undefined>;
  /** Names the process that runs in the sandbox, to be ended too should this one be killed. */
  setGuest(pid: number | undefined): void;
  stop(): Promise<void>;
}

/**
 * Starts a sandbox, whose programs must be installed. It lives in a process group of its own, out of reach of Ctrl-C, so
 * that an interrupted Terraform can still save its state. Whichever of the two processes outlives the other cleans up.
 */
export function startSandbox(options: SandboxOptions): Sandbox {
  options.tenants.forEach(checkTenantName);
  const host = fork(path.join(COMPILED, "host.js"), [JSON.stringify(options)], {
    detached: true,
    execArgv: [],
    env: Object.fromEntries(Object.entries(process.env).filter(([name]) => !isWithheld(name))),
    stdio: ["ignore", "ignore", "pipe", "ipc"],
  });
  let directory: string | undefined;
  let failure: string | undefined;
  let stderr = "";
  let stopping = false;
  host.stderr?.on("data", (chunk: Buffer) => (stderr = (stderr + chunk.toString()).slice(-2000)));

  const ended = once(host, "exit").then(([code, signal]) => {
    if (host.pid) signalIfRunning(-host.pid, "SIGKILL");
    if (directory) fs.rmSync(directory, { recursive: true, force: true, maxRetries: 5 });
    const reason = failure ?? `its process ended (${String(signal ?? code)}) ${stderr}`.trim();
    return stopping ? undefined : new UserError(`the sandbox failed: ${reason}`);
  });

  const ready = new Promise<SandboxAccess>((resolve, reject) => {
    host.on("message", (report: HostReport) => {
      if ("directory" in report) directory = report.directory;
      else if ("ready" in report) resolve(report.ready);
      else failure = report.failure;
    });
    ended.then((error) => reject(error ?? new UserError("the sandbox was stopped while it started")), reject);
  });

  return {
    ready,
    ended,
    setGuest(pid) {
      host.send({ guest: pid ?? null } satisfies HostRequest, () => undefined);
    },
    async stop() {
      stopping = true;
      host.kill("SIGTERM");
      await ended;
    },
  };
}
