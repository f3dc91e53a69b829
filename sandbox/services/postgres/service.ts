import { messageOf } from "../../../core/basics/user-error";
import { isOperatorsParameter, parameterRefusal } from "../../../core/platform/kinds/postgres/parameters";
import type { PostgresSpec } from "../../../core/platform/kinds/postgres/schema";
import type { Credentials, ObjectHome, Service } from "../service";
import { Archive, BACKUP_BUCKET, flushWal } from "./archive";
import { runInitJob } from "./init-job";
import { PostgresServer, type Settings } from "./server";

/** A `Postgres`: the operator's server, and the chart's Job after each install and upgrade. */
export class PostgresService implements Service<PostgresSpec> {
  private server?: PostgresServer;

  constructor(private readonly home: ObjectHome) {}

  async start(spec: PostgresSpec, passwords: Credentials): Promise<number> {
    const server = (this.server = new PostgresServer(this.home, readSettings(spec)));
    // A bucket of the user's own is out of the sandbox's reach, so such a server starts empty.
    const isRestored = spec.bootstrap.enabled && spec.backup.destinationPath.startsWith(BACKUP_BUCKET);
    await server.create(isRestored ? (dataFolder) => this.restore(spec, dataFolder) : undefined);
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

  /** Takes a base backup. Cozystack warns that the one which starts the archive can lack its WAL, and here it always does. */
  async backUp(destinationPath: string, serverName: string, isArchiving: boolean): Promise<void> {
    const archive = new Archive(this.home.backupStore, destinationPath, serverName);
    if (isArchiving) archive.attach(this.home.directory);
    if (this.server) await archive.addBase(this.server);
    archive.attach(this.home.directory);
  }

  async flush(): Promise<void> {
    if (this.server) await flushWal(this.server);
  }

  private async restore({ backup, bootstrap }: PostgresSpec, dataFolder: string): Promise<void> {
    const { backupStore, release, directory } = this.home;
    const source = new Archive(backupStore, backup.destinationPath, bootstrap.serverName || bootstrap.oldName);
    if (backup.enabled) {
      const own = new Archive(backupStore, backup.destinationPath, release);
      if (!own.isEmpty) throw new Error("barman-cloud-check-wal-archive: Expected empty archive");
      own.attach(directory);
    }
    await source.unpack(dataFolder, bootstrap.recoveryTime);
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
