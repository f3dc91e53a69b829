import { messageOf } from "../../../core/basics/user-error";
import { isOperatorsParameter, parameterRefusal } from "../../../core/platform/kinds/postgres/parameters";
import type { PostgresSpec } from "../../../core/platform/kinds/postgres/schema";
import type { Credentials, Service, ServiceHome } from "../service";
import { runInitJob } from "./init-job";
import { PostgresServer, type Settings } from "./server";

/** A `Postgres`: the operator's server, and the chart's Job after each install and upgrade. */
export class PostgresService implements Service<PostgresSpec> {
  private server?: PostgresServer;

  constructor(private readonly home: ServiceHome) {}

  async start(spec: PostgresSpec, passwords: Credentials): Promise<number> {
    const server = (this.server = new PostgresServer(this.home, readSettings(spec)));
    await server.create();
    await this.update(spec, passwords);
    return server.port;
  }

  async update(spec: PostgresSpec, passwords: Credentials): Promise<void> {
    if (!this.server) return;
    await this.server.change(readSettings(spec));
    // The chart has no Job during a restore.
    if (spec.bootstrap.enabled) return;
    await runInitJob(this.server, spec, passwords).catch((error: unknown) => {
      throw new Error(`the init Job failed: ${messageOf(error)}`);
    });
  }

  async stop(): Promise<void> {
    await this.server?.stop();
  }
}

function readSettings({ version, postgresql }: PostgresSpec): Settings {
  const parameters = Object.entries(postgresql.parameters).flatMap(([name, value]) => {
    // As a flag, a name with a hyphen would be another spelling of one that is refused.
    const refusal = /^[\w.]+$/.test(name)
      ? parameterRefusal(name, () => value)
      : `${JSON.stringify(name)} is no parameter`;
    if (refusal !== undefined) throw new Error(refusal);
    return isOperatorsParameter(name) ? [] : [[name, String(value)] as const];
  });
  return { version, parameters: Object.fromEntries(parameters) };
}
