import { type ChildProcess, spawn } from "node:child_process";
import { randomInt } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { toolPath } from "../tools";

export const LOOPBACK = "127.0.0.1";

const START_LIMIT_MS = 120_000;
const PROBE_INTERVAL_MS = 100;
const PORT_ATTEMPTS = 5;

export interface ServerOptions {
  /** The server's working directory, home and place for its log. */
  readonly directory: string;
  readonly program: string;
  readonly flags: Readonly<Record<string, string | number | boolean>>;
  readonly args?: readonly string[];
  readonly env?: Readonly<Record<string, string>>;
}

/** A program of the sandbox. One that ends by itself once it has started takes the sandbox down, with its log. */
export class Server {
  private static readonly running = new Set<Server>();
  private readonly child: ChildProcess;
  private readonly ended: Promise<unknown>;
  private readonly log: string;
  private stopping = false;

  constructor(private readonly options: ServerOptions) {
    const { directory, program, flags, args = [], env } = options;
    this.log = path.join(directory, `${program}.log`);
    const log = fs.openSync(this.log, "w");
    const flagArgs = Object.entries(flags).map(([name, value]) => `--${name}=${value}`);
    // Nothing of the user's environment: a proxy or an ETCD_ or MINIO_ variable would reconfigure the server.
    this.child = spawn(toolPath(program), [...args, ...flagArgs], {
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

  /** Resolves once `probe` does. */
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

  /** Its data is thrown away, so there is no graceful shutdown to wait for. */
  async stop(): Promise<void> {
    this.stopping = true;
    this.child.kill("SIGKILL");
    await this.ended;
  }

  private failure(what: string): Error {
    const tail = fs.readFileSync(this.log, "utf8").trimEnd().split("\n").slice(-10).join("\n");
    return new Error(`${this.options.program} ${what}. Its log ends:\n${tail}`);
  }
}

/** Listens on loopback, on a port of the system's choice unless one is given, and returns the port. */
export async function listen(server: net.Server, port = 0): Promise<number> {
  await once(server.listen(port, LOOPBACK), "listening");
  return (server.address() as net.AddressInfo).port;
}

/** Starts a program that must be told its port, again if another program takes the port first. */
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
