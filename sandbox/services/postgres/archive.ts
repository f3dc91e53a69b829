import fs from "node:fs";
import path from "node:path";
import { ordinaryUser, runProgram } from "../../servers/programs";
import { waitUntil } from "../../servers/server";
import { ARCHIVE_LINK, type PostgresServer } from "./server";

/** The only bucket that the sandbox has for backups. */
export const BACKUP_BUCKET = "s3://cozy-backups/";

/** What Barman keeps of one server in a bucket: base backups, each named after its end, and the write-ahead log. */
export class Archive {
  private readonly bases: string;
  private readonly wals: string;

  constructor(store: string, destinationPath: string, serverName: string) {
    const folder = path.join(store, encodeURIComponent(destinationPath.replace(/\/?$/, "/") + serverName));
    [this.bases, this.wals] = [path.join(folder, "base"), path.join(folder, "wals")];
  }

  get isEmpty(): boolean {
    return !fs.existsSync(this.wals) || fs.readdirSync(this.wals).length === 0;
  }

  /** Makes the server in `home` send its WAL here from now on. */
  attach(home: string): void {
    fs.mkdirSync(this.wals, { recursive: true });
    fs.rmSync(path.join(home, ARCHIVE_LINK), { force: true });
    fs.symlinkSync(this.wals, path.join(home, ARCHIVE_LINK));
  }

  /** Takes a base backup. It has no WAL of its own, so it restores only if the server was attached before. */
  async addBase(server: PostgresServer): Promise<void> {
    fs.mkdirSync(this.bases, { recursive: true });
    const partial = fs.mkdtempSync(`${this.bases}-`);
    await runProgram(
      server.program("pg_basebackup"),
      [`--pgdata=${partial}`, "--format=tar", "--compress=1", "--wal-method=none", "--checkpoint=fast", "--no-sync"],
      { env: server.superuserVariables() },
    );
    fs.renameSync(partial, path.join(this.bases, String(Date.now())));
  }

  /** Fills a data folder that replays to `recoveryTime` when it starts, or for empty text to the archive's end. */
  async unpack(dataFolder: string, recoveryTime: string): Promise<void> {
    // Like the operator, this picks the base backup by the time alone, whichever Backup the job names.
    const ends = fs.existsSync(this.bases) ? fs.readdirSync(this.bases).sort() : [];
    const base = ends.findLast((end) => recoveryTime === "" || Number(end) <= Date.parse(recoveryTime));
    if (base === undefined) throw new Error("no target backup found");

    const { launcher } = ordinaryUser();
    const file = path.join(this.bases, base, "base.tar.gz");
    await runProgram("mkdir", ["--mode=700", dataFolder], { launcher });
    await runProgram("tar", ["--extract", "--gzip", "--no-same-owner", "-f", file, "-C", dataFolder], { launcher });

    fs.symlinkSync(this.wals, path.join(dataFolder, "..", "recovery"));
    const target = recoveryTime && new Date(recoveryTime).toISOString().replace("Z", "+00:00");
    const settings = [
      "restore_command = 'cp ../recovery/%f %p'",
      `recovery_target_time = '${target}'`,
      // The server then takes no connection until the replay has ended, so a start that succeeds is a whole restore.
      "hot_standby = off",
      "recovery_target_action = promote",
    ];
    fs.writeFileSync(path.join(dataFolder, "postgresql.auto.conf"), `${settings.join("\n")}\n`);
    fs.writeFileSync(path.join(dataFolder, "recovery.signal"), "");
  }
}

/** Archives the WAL that a server has written so far. On the platform that happens every five minutes. */
export async function flushWal(server: PostgresServer): Promise<void> {
  await server.query("SELECT pg_switch_wal()");
  const waiting = "SELECT name FROM pg_ls_archive_statusdir() WHERE name LIKE '%.ready'";
  await waitUntil("the WAL to be archived", async () => (await server.query(waiting)).length === 0);
}
