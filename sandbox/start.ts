import { fork } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import type { Platform } from "../core/platform/releases";
import { UserError } from "../core/basics/user-error";
import { readDefinitions } from "./api/definitions";
import { checkUpstream, type Upstream } from "./api/upstream";
import { PROXIES_VARIABLE } from "./cache";
import { checkTenantName } from "./cloud/tenants";
import { COMPILED, isWithheld, type SandboxAccess } from "./environment";
import { signalIfRunning } from "./processes";

export interface SandboxOptions {
  readonly platform: Platform;
  readonly tenants: readonly string[];
  readonly upstream?: Upstream;
  /** The absolute path of a file with ApplicationDefinitions, whose kinds are served too. */
  readonly definitions?: string;
}

/** What the host process tells its parent. */
export type HostReport = { directory: string } | { ready: SandboxAccess } | { failure: string };

/** What a parent tells the host process. */
export type HostRequest = { guest: number | null };

export interface Sandbox {
  /** Resolves when the sandbox accepts requests. */
  readonly ready: Promise<SandboxAccess>;
  /** Resolves when the sandbox is gone: with the error that ended it, or with `undefined` after `stop`. */
  readonly ended: Promise<UserError | undefined>;
  /** Registers the command that runs in the sandbox, so that it is stopped too if this process is killed. */
  setGuest(pid: number | undefined): void;
  stop(): Promise<void>;
}

/**
 * Starts a sandbox, whose programs must be installed. It has its own process group, which Ctrl-C does not reach, so an
 * interrupted Terraform can still save its state. If this process or the sandbox's dies, the other cleans up.
 */
export function startSandbox(options: SandboxOptions): Sandbox {
  options.tenants.forEach(checkTenantName);
  if (options.upstream) checkUpstream(options.upstream);
  readDefinitions(options.definitions);
  const host = fork(path.join(COMPILED, "host.js"), [JSON.stringify(options)], {
    detached: true,
    execArgv: [],
    env: hostEnvironment(),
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

function hostEnvironment(): NodeJS.ProcessEnv {
  const variables = (wanted: (name: string) => boolean): NodeJS.ProcessEnv =>
    Object.fromEntries(Object.entries(process.env).filter(([name]) => wanted(name)));
  const proxies = variables((name) => /^(https?|all)_proxy$/i.test(name));
  return { ...variables((name) => !isWithheld(name)), [PROXIES_VARIABLE]: JSON.stringify(proxies) };
}
