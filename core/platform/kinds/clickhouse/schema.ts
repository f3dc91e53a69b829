import { z } from "zod";
import { type TextRule, withFacts } from "../../schema/facts";
import { flag, integer, map, object, secret, secretOr, section, text } from "../../schema/types";
import { podFields, preset, volume } from "../common";
import { PLACEHOLDER, RESTIC_CLEANUP } from "../common/backup";
import { lowered, risky, turnedOff } from "../common/edits";
import { atMost, DNS_NAME, NO_SPACE, PLAIN_YAML, SECRET_KEY } from "../common/text";

const USER_NAME: readonly TextRule[] = [
  {
    forbidden: /[^A-Za-z0-9_-]|^[0-9-]|^$/,
    problem: 'becomes an XML tag; use letters, digits, "_" and "-", starting with a letter or "_"',
  },
  { forbidden: /^backup$/, problem: "is replaced by the chart's own writable user; choose another name" },
  atMost(253),
];

const secretKey = text(SECRET_KEY).default("");

const backup = section({
  /** Runs the backup agent beside each server. */
  enabled: flag(false),
  /** Uses the cloud's own bucket and keys in place of the settings here. */
  useSystemBucket: withFacts(flag(false), { since: "1.5" }),
  /** The bucket. The default is a placeholder. */
  s3Bucket: text(NO_SPACE).default(PLACEHOLDER.clickhouseBucket),
  /** Region of the bucket. */
  s3Region: text(NO_SPACE).default("us-east-1"),
  /** URL of the S3 service; Amazon's when empty. */
  endpoint: text(NO_SPACE).default(""),
  /** Folder in the bucket; the release's name when empty. Set it to restore another database's backups. */
  s3PathOverride: text().default(""),
  /** Access key of the bucket. With `schedule`, it has the character rules of `resticPassword`. */
  s3AccessKey: secretOr(PLACEHOLDER.accessKey),
  /** Secret key of the bucket. With `schedule`, it has the character rules of `resticPassword`. */
  s3SecretKey: secretOr(PLACEHOLDER.secretKey),
  /** A Secret that the platform made, in place of the bucket's settings and keys. */
  s3CredentialsSecret: section({
    /** Name of the Secret. */
    name: text(DNS_NAME).default(""),
    /** Key that holds the bucket; `bucketName` when empty. */
    bucketKey: secretKey,
    /** Key that holds the URL; `endpoint` when empty. */
    endpointKey: secretKey,
    /** Key that holds the region; `region` when empty. */
    regionKey: secretKey,
    /** Key that holds the access key; `accessKey` when empty. */
    accessKeyIDKey: secretKey,
    /** Key that holds the secret key; `secretKey` when empty. */
    secretAccessKeyKey: secretKey,
  }),
  /** When the chart's older restic job runs: five cron fields, minutes first. Never when empty. */
  schedule: text().default(""),
  /** The password that encrypts the restic repository, with `schedule`. */
  resticPassword: secretOr(PLACEHOLDER.password, ...PLAIN_YAML),
  /** Flags of `restic forget`, which say what is kept, with `schedule`. */
  cleanupStrategy: text().default(RESTIC_CLEANUP),
});

const shape = object(podFields("t1.small"), {
  /** Copies of each shard. Every copy of every shard needs a host of its own. */
  replicas: integer(1).default(2),
  /** Number of shards. Fewer deletes the last ones' data, and more moves none to the new ones. */
  shards: risky(
    integer(1),
    (before, after) => lowered(after, before),
    "ignored",
    "no data moves to the new shards",
  ).default(1),
  /** Size of each server's data volume. It can only grow. */
  size: volume("10Gi"),
  /** Never read: the volumes get the cloud's default class. */
  storageClass: text().default(""),
  /** Size of each server's log volume. It can only grow. */
  logStorageSize: volume("2Gi"),
  /** Days for which the query logs are kept. */
  logTTL: integer(0).default(15),
  /** Accounts by name. */
  users: map(
    object({
      /** Leave it out to have one generated, which then never enters a plan or the state. */
      password: secret().optional(),
      /** Lets the user only read. Off when left out. */
      readonly: z.boolean().optional(),
    }),
    ...USER_NAME,
  ),
  /** Backups to S3. */
  backup,
  /** ClickHouse Keeper, through which copies replicate. */
  clickhouseKeeper: section({
    /** Runs Keeper, which is needed if `replicas` is more than 1. */
    enabled: risky(flag(true), turnedOff, "disrupts", "replicated tables become read-only"),
    /** Number of Keeper pods. Use an odd number. */
    replicas: integer(1).default(3),
    /** Size of each Keeper pod. The top-level `resources` overrides this preset too. */
    resourcesPreset: preset("t1.micro"),
    /** Size of each Keeper pod's volume. It can only grow. */
    size: volume("1Gi"),
  }),
});

export const schema = withFacts(shape, {
  hints: {
    version: "the platform chooses ClickHouse's version; remove it",
    external: "ClickHouse cannot be published; remove it",
    databases: "the chart makes no databases; create them in SQL",
  },
});

export type ClickHouseSpec = z.output<typeof schema>;
