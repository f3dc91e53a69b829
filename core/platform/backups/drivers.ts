import type { BackupKind } from "./api";

/** What a restore does with a kind. */
export interface Driver {
  /**
   * Which data comes back. `any-time` replays an archive up to a moment, and `any-backup` takes the Backup that the job
   * names. `newest` ignores that name, and takes the newest dump that it finds.
   */
  readonly restores: "any-time" | "any-backup" | "newest";
  /** What a restore does to the target, as a sentence that follows the target's key. */
  readonly overwrites: string;
  /** A machine's driver makes the object again, and only under its own name. */
  readonly recreates?: boolean;
  /** The fields of the spec that a copy takes from its source. Without them, `--create` cannot make a copy. */
  readonly shape?: readonly string[];
  /** Whether it reads the option `restoreTimeoutSeconds`. */
  readonly takesTimeout?: boolean;
}

const SERVER_SHAPE = ["version", "size", "storageClass", "resourcesPreset", "resources"];

export const DRIVERS: Readonly<Record<BackupKind, Driver>> = {
  Postgres: {
    restores: "any-time",
    overwrites:
      "loses its volumes first, with every database and user, and nothing is rolled back if the restore fails",
    // A replay refuses to start with lower limits than the source had, such as max_connections.
    shape: [...SERVER_SHAPE, "postgresql"],
    takesTimeout: true,
  },
  MariaDB: {
    restores: "newest",
    overwrites: "loses what it has in each table that is in the dump",
    shape: SERVER_SHAPE,
    takesTimeout: true,
  },
  ClickHouse: { restores: "newest", overwrites: "has the archive's tables written over its own" },
  FoundationDB: {
    restores: "any-backup",
    overwrites: "must be empty, or the restore fails",
    shape: ["cluster", "storage", "resourcesPreset", "resources", "imageType"],
    takesTimeout: true,
  },
  VMInstance: {
    restores: "any-backup",
    overwrites: "is halted, gets the saved spec and disks, and has its present volumes renamed aside",
    recreates: true,
  },
  VMDisk: { restores: "any-backup", overwrites: "gets the saved spec", recreates: true },
};
