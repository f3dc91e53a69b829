import fs from "node:fs";
import path from "node:path";
import { REDIS } from "../packages";
import { runProgram } from "../servers/programs";
import { LOOPBACK, onFreePort, Server } from "../servers/server";
import { installBundle, toolPath } from "../tools";
import { type Credentials, forVersion, type Service, type ServiceHome } from "./service";

interface RedisSpec {
  readonly version: string;
}

const CONFIGURATION_FILE = "redis.conf";

/** The master of a `Redis`. A new version or password restarts it on the same data. */
export class RedisService implements Service<RedisSpec> {
  private port = 0;
  private running?: { readonly server: Server; readonly version: string; readonly password?: string };

  constructor(private readonly home: ServiceHome) {}

  start({ version }: RedisSpec, { password }: Credentials): Promise<number> {
    return onFreePort(async (port) => {
      this.port = port;
      await this.restart(version, password);
      return port;
    });
  }

  async update({ version }: RedisSpec, { password }: Credentials): Promise<void> {
    if (this.running?.version !== version || this.running.password !== password) await this.restart(version, password);
  }

  async stop(): Promise<void> {
    await this.running?.server.stop();
    this.running = undefined;
  }

  private async restart(version: string, password: string | undefined): Promise<void> {
    const { directory } = this.home;
    const bundle = forVersion(REDIS, version);
    await installBundle(bundle);
    await this.stop();
    // No pod would bring the server back after a SHUTDOWN.
    const user = `user default on ${password === undefined ? "nopass" : `>${password}`} ~* &* +@all -shutdown`;
    const settings = [`bind ${LOOPBACK}`, `port ${this.port}`, user];
    fs.writeFileSync(path.join(directory, CONFIGURATION_FILE), `${settings.join("\n")}\n`, { mode: 0o600 });

    const program = toolPath("redis-server", bundle);
    const server = new Server({ directory, program, args: [CONFIGURATION_FILE], flags: {}, stopSignal: "SIGTERM" });
    const ping = ["-e", "-h", LOOPBACK, "-p", String(this.port), "ping"];
    const env = password === undefined ? undefined : { REDISCLI_AUTH: password };
    await server.started(() => runProgram(toolPath("redis-cli", bundle), ping, { env }));
    this.running = { server, version, password };
  }
}
