import { z } from "zod";
import { type TextRule, withFacts } from "../../schema/facts";
import { flag, integer, map, object, secret, secretOr, section, text, textLike } from "../../schema/types";
import { external, growing, podFields, storageClass, version, volume } from "../common";
import { PLACEHOLDER } from "../common/backup";
import { roles } from "../common/grants";
import { CONVERT } from "../common/rules";
import { atMost, DNS_LABEL, IN_OBJECT_NAME, NO_SPACE, ONE_LINE, PLAIN_YAML, STAYS_TEXT } from "../common/text";

const DATABASE_NAME: readonly TextRule[] = [
  { forbidden: /[/\\. "$]|^$/, problem: 'is not a name that MongoDB takes; use letters, digits, "_" and "-"' },
  atMost(63),
  ...PLAIN_YAML,
];

const MOVED = `since 1.0 a user gets its rights under databases.<name>.roles; ${CONVERT}`;

const user = object({
  /** Generated when left out, into a Secret that no tenant role may read. */
  password: secret().optional(),
});

const shard = object({
  /** Name of the shard's replica set. */
  name: text(...DNS_LABEL, STAYS_TEXT),
  /** Number of members. */
  replicas: integer(1),
  /** Size of each member's volume. It can only grow. */
  size: growing,
});

export const schema = object(podFields("t1.small"), {
  /** Number of members of the replica set, without `sharding`. */
  replicas: integer(1).default(3),
  /** Size of each member's volume, without `sharding`. It can only grow. */
  size: volume("10Gi"),
  /** Storage class of the volumes; empty for the cloud's default. Fixed once they exist. */
  storageClass: storageClass(""),
  /** Publishes the database on public addresses. */
  external,
  /** Major version. Raise it one step at a time; it cannot be lowered. */
  version: version(["v6", "v7", "v8"], "v8", "every member restarts in turn", { isStepwise: true }),
  /** Runs a sharded cluster in place of one replica set. No data moves when this changes. */
  sharding: flag(false),
  /** The sharded cluster, with `sharding`. */
  shardingConfig: section({
    /** Number of config servers. */
    configServers: integer(1).default(3),
    /** Size of each config server's volume. It can only grow. */
    configServerSize: volume("3Gi"),
    /** Number of routers. */
    mongos: integer(1).default(2),
    /** The shards. Removing or renaming one deletes its data. */
    shards: z.array(shard).default([{ name: "rs0", replicas: 3, size: "10Gi" }]),
  }),
  /** Accounts by name. Each needs a role in some database. */
  users: map(withFacts(user, { hints: { db: MOVED, roles: MOVED } }), IN_OBJECT_NAME, STAYS_TEXT),
  /** Rights by database. Removing one takes away its grants, and keeps its data. */
  databases: map(
    object({
      /** Who may use the database. */
      roles,
    }),
    ...DATABASE_NAME,
  ),
  /** Backups to S3. */
  backup: section({
    /** Takes backups on `schedule`. */
    enabled: flag(false),
    /** Five cron fields, minutes first. */
    schedule: text().default("0 2 * * *"),
    /** How many backups are kept. The `d` is dropped, so this is days only on a daily schedule. */
    retentionPolicy: textLike(/^\d+d?$/, 'is read as a count of backups; write one such as "30d"').default("30d"),
    /** Bucket and folder, as an `s3://` URL. The default is a placeholder. */
    destinationPath: text(NO_SPACE, ...PLAIN_YAML).default(PLACEHOLDER.destinationPath),
    /** URL of the S3 service. The default is a placeholder. */
    endpointURL: text(NO_SPACE, ...PLAIN_YAML).default(PLACEHOLDER.endpointURL),
    /** Access key of the bucket. */
    s3AccessKey: secretOr(""),
    /** Secret key of the bucket. */
    s3SecretKey: secretOr(""),
  }),
  /** Fills the database from a backup, which is read with the settings under `backup`. */
  bootstrap: section({
    /** Restores the backup once, over any data that is there. */
    enabled: flag(false),
    /** Name of the backup under `destinationPath`. */
    backupName: text(NO_SPACE).default(""),
    /** The moment to restore to, as `2025-01-31 12:00:00`; the backup's own when empty. */
    recoveryTime: text(ONE_LINE).default(""),
  }),
});

export type MongoDBSpec = z.output<typeof schema>;
