import { type ChildProcess, spawn } from "node:child_process";
import { randomInt } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "../../core/basics/user-error";
import { toolPath } from "../tools";

export const LOOPBACK = "127.0.0.1";

const START_LIMIT_MS = 120_000;
const PROBE_INTERVAL_MS = 100;
const PORT_ATTEMPTS = 5;

export interface ServerOptions {
  /** The server's working directory, home and place for its log. */
  readonly directory: string;
  /** The name of one of the sandbox's tools, or an absolute path. */
  readonly program: string;
  readonly flags: Readonly<Record<string, string | number | boolean>>;
  readonly args?: readonly string[];
  readonly env?: Readonly<Record<string, string>>;
  /** A command that runs the program, with the arguments that come before the program's path. */
  readonly launcher?: readonly string[];
  /** For a server whose data outlives it. Any other is killed. */
  readonly stopSignal?: NodeJS.Signals;
}

/** A running program of the sandbox. If it exits by itself, the sandbox fails and shows the program's log. */
export class Server {
  private static readonly running = new Set<Server>();
  private readonly child: ChildProcess;
  private readonly ended: Promise<unknown>;
  private readonly log: string;
  private stopping = false;

  constructor(private readonly options: ServerOptions) {
    const { directory, program, flags, args = [], env, launcher = [] } = options;
    this.log = path.join(directory, `${path.basename(program)}.log`);
    const log = fs.openSync(this.log, "w");
    const flagArgs = Object.entries(flags).map(([name, value]) => `--${name}=${value}`);
    const [command, ...rest] = [...launcher, path.isAbsolute(program) ? program : toolPath(program)];
    // Pass none of the user's environment: a proxy, ETCD_ or MINIO_ variable would reconfigure the server.
    this.child = spawn(command, [...rest, ...args, ...flagArgs], {
      cwd: directory,
      env: { HOME: directory, ...env },
      stdio: ["ignore", log, log],
    });
    fs.closeSync(log);
    Server.running.add(this);
    this.ended = once(this.child, "exit").finally(() => Server.running.delete(this));
  }

  static async stopAll(): Promise<void> {
    while (Server.running.size > 0) await Promise.allSettled([...Server.running].map((server) => server.stop()));
  }

  /** Resolves once `probe` succeeds. */
  async started(probe: () => Promise<unknown>): Promise<void> {
    const deadline = Date.now() + START_LIMIT_MS;
    const answers = (): Promise<boolean> =>
      probe().then(
        () => true,
        () => false,
      );
    while (!(await answers())) {
      if (!Server.running.has(this)) throw this.failure("ended while starting");
      if (Date.now() > deadline) throw this.failure(`did not start within ${START_LIMIT_MS / 1000} s`);
      await sleep(PROBE_INTERVAL_MS);
    }
    void this.ended.then(() => {
      if (!this.stopping) throw this.failure("ended unexpectedly");
    });
  }

  async stop(): Promise<void> {
    this.stopping = true;
    this.child.kill(this.options.stopSignal ?? "SIGKILL");
    await this.ended;
  }

  private failure(what: string): Error {
    const tail = fs.readFileSync(this.log, "utf8").trimEnd().split("\n").slice(-10).join("\n");
    return new Error(`${path.basename(this.options.program)} ${what}. Its log ends:\n${tail}`);
  }
}

/** Resolves once something that a server does in the background is done. Until then `isDone` may also throw. */
export async function waitUntil(what: string, isDone: () => Promise<boolean>): Promise<void> {
  const deadline = Date.now() + START_LIMIT_MS;
  for (;;) {
    const outcome = await isDone().catch(messageOf);
    if (outcome === true) return;
    if (Date.now() > deadline)
      throw new Error(`waited ${START_LIMIT_MS / 1000} s for ${what}. ${outcome || ""}`.trim());
    await sleep(PROBE_INTERVAL_MS);
  }
}

/** Listens on loopback, on a port of the system's choice unless one is given, and returns the port. */
export async function listen(server: net.Server, port = 0): Promise<number> {
  await once(server.listen(port, LOOPBACK), "listening");
  return (server.address() as net.AddressInfo).port;
}

/** Starts a program on a free port, and retries if another program takes the port first. */
export async function onFreePort<T>(start: (port: number) => Promise<T>): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    try {
      // Below the range from which Linux numbers outgoing connections, which could take the port at any moment.
      const probe = net.createServer();
      const port = await listen(probe, randomInt(20_000, 32_000));
      await once(probe.close(), "close");
      return await start(port);
    } catch (error) {
      if (attempt === PORT_ATTEMPTS || !/already in use/i.test(String(error))) throw error;
    }
  }
}
