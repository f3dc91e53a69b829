import { randomBytes } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import { POSTGRES } from "../../packages";
import { ordinaryUser, runProgram } from "../../servers/programs";
import { LOOPBACK, onFreePort, Server } from "../../servers/server";
import { installBundle, toolPath } from "../../tools";
import { forVersion, type ServiceHome } from "../service";

export interface Settings {
  /** A spec's `version`, such as `v17`. */
  readonly version: string;
  readonly parameters: Readonly<Record<string, string>>;
}

export const SUPERUSER = "postgres";

/** The same on every server, so that it also opens a restored one. */
const PASSWORD = randomBytes(16).toString("hex");

/** A link beside a server's data folder, to its archive's folder for WAL. */
export const ARCHIVE_LINK = "archive";

/** As under CloudNativePG, a server always archives, and drops its WAL until it is given a place for it. */
const ARCHIVE_FLAGS = {
  archive_mode: "on",
  archive_command: `test ! -e ../${ARCHIVE_LINK} || { cp %p ../${ARCHIVE_LINK}/%f.part && mv ../${ARCHIVE_LINK}/%f.part ../${ARCHIVE_LINK}/%f; }`,
};

/** What CloudNativePG makes in each new cluster. */
const OPERATORS_OBJECTS = `
  CREATE ROLE app LOGIN;
  CREATE DATABASE app OWNER app;
  CREATE ROLE streaming_replica LOGIN REPLICATION;`;

/** The primary of a `Postgres`, as the operator runs it. Its data is in a folder named after its version. */
export class PostgresServer {
  port = 0;
  private process?: Server;

  constructor(
    private readonly home: ServiceHome,
    private settings: Settings,
  ) {}

  get version(): string {
    return this.settings.version;
  }

  /** Starts a new cluster: an empty one, or with the data that `restore` puts into its folder. */
  async create(restore?: (dataFolder: string) => Promise<void>): Promise<void> {
    await installBundle(forVersion(POSTGRES, this.version));
    await (restore ? restore(path.join(this.home.directory, this.version)) : this.initialize(this.version));
    await onFreePort((port) => {
      this.port = port;
      return this.launch();
    });
    if (!restore) await this.query(OPERATORS_OBJECTS);
  }

  /** Restarts with other settings, after a major upgrade if the version is newer. */
  async change(next: Settings): Promise<void> {
    if (this.process && isDeepStrictEqual(next, this.settings)) return;
    await installBundle(forVersion(POSTGRES, next.version));
    if (next.version < this.version)
      throw new Error(`the operator cannot downgrade ${this.version} to ${next.version}`);
    // Printing one setting checks them all, so a wrong one leaves the server running.
    const flags = Object.entries(next.parameters).map(([name, value]) => `--${name}=${value}`);
    await this.run(next.version, "postgres", ["-C", "port", "-D", this.version, "--log_line_prefix=", ...flags]);
    await this.stop();
    try {
      if (next.version !== this.version) await this.upgrade(next.version);
      this.settings = next;
    } finally {
      await this.launch();
    }
  }

  async stop(): Promise<void> {
    await this.process?.stop();
    this.process = undefined;
  }

  /** Runs statements as the superuser, each in its own transaction and up to the first error. Resolves to the rows. */
  async query(sql: string, database?: string): Promise<string[]> {
    const args = ["--no-psqlrc", "--quiet", "--tuples-only", "--no-align", "--record-separator-zero"];
    const variables = ["--set=ON_ERROR_STOP=1", "--set=VERBOSITY=terse"];
    // Notices would hide the error.
    const env = { ...this.superuserVariables(database), PGOPTIONS: "-c client_min_messages=error" };
    const rows = await runProgram(this.program("psql"), [...args, ...variables], { env, input: sql });
    return rows.split("\0").slice(0, -1);
  }

  /** The environment in which PostgreSQL's clients sign in as the superuser. */
  superuserVariables(database = "postgres"): Record<string, string> {
    const address = { PGHOST: LOOPBACK, PGPORT: String(this.port), PGDATABASE: database };
    return { ...address, PGUSER: SUPERUSER, PGPASSWORD: PASSWORD, PGCLIENTENCODING: "UTF8" };
  }

  program(name: string, version = this.version): string {
    return toolPath(name, forVersion(POSTGRES, version));
  }

  private async initialize(version: string): Promise<void> {
    const passwordFile = path.join(this.home.directory, "password");
    fs.writeFileSync(passwordFile, PASSWORD, { mode: 0o600 });
    await this.run(version, "initdb", [
      ...[`--pgdata=${version}`, "--encoding=UTF8", "--locale=C", "--no-sync"],
      // Version 18 has checksums by default, and an upgrade needs the same on both sides.
      "--data-checksums",
      // Only pg_upgrade opens a local socket, in a private directory.
      ...[`--username=${SUPERUSER}`, `--pwfile=${passwordFile}`, "--auth-host=scram-sha-256", "--auth-local=trust"],
    ]);
  }

  private async upgrade(version: string): Promise<void> {
    const discard = (folder: string): void =>
      fs.rmSync(path.join(this.home.directory, folder), { recursive: true, force: true });
    discard(version);
    await this.initialize(version);
    await this.run(version, "pg_upgrade", [
      ...[`--old-bindir=${path.dirname(this.program("postgres"))}`, `--old-datadir=${this.version}`],
      ...[`--new-datadir=${version}`, `--username=${SUPERUSER}`, ...(version < "v15" ? [] : ["--no-sync"])],
    ]);
    discard(this.version);
  }

  private async launch(): Promise<void> {
    const { directory, certificate } = this.home;
    const server = new Server({
      directory,
      program: this.program("postgres"),
      launcher: ordinaryUser().launcher,
      args: ["-D", this.version],
      flags: {
        // With mmap, a killed server leaves nothing outside its directory.
        ...{ wal_level: "logical", fsync: "off", dynamic_shared_memory_type: "mmap", ...this.settings.parameters },
        ...{ listen_addresses: LOOPBACK, port: this.port, unix_socket_directories: "" },
        ...{ ssl: "on", ssl_cert_file: certificate.certFile, ssl_key_file: certificate.keyFile },
        ...ARCHIVE_FLAGS,
      },
      stopSignal: "SIGINT",
    });
    await server.started(() => runProgram(this.program("pg_isready"), [], { env: this.superuserVariables() }));
    this.process = server;
  }

  private run(version: string, name: string, args: readonly string[]): Promise<string> {
    const options = { cwd: this.home.directory, launcher: ordinaryUser().launcher, env: { TZ: "UTC" } };
    return runProgram(this.program(name, version), args, options);
  }
}
