import { z } from "zod";
import { type TextRule, withFacts } from "../../schema/facts";
import { flag, integer, intOrString, list, map, object, secret, secretOr } from "../../schema/types";
import { section, text, textLike } from "../../schema/types";
import { external, podFields, storageClass, version, volume } from "../common";
import { PLACEHOLDER } from "../common/backup";
import { lowered, risky, turnedOff, turnedOn } from "../common/edits";
import { roles } from "../common/grants";
import { atMost, NO_SPACE, NOT_EMPTY, ONE_LINE, PLAIN_YAML, PRINTABLE, SECRET_KEY } from "../common/text";
import { STAYS_TEXT, UNQUOTED_NAME } from "../common/text";

const password = secret(
  ONE_LINE,
  PRINTABLE,
  {
    forbidden: /'/,
    problem: "has an apostrophe, which ends the SQL string that the chart pastes it into; choose another password",
  },
  {
    forbidden: /^md5[0-9a-f]{32}$/,
    problem: "looks like an MD5 hash, which PostgreSQL stores as one, so it cannot log in; choose another password",
  },
);

const IN_SCRIPT: TextRule = {
  forbidden: /['"$`\\*?[\]\s]/,
  problem: 'breaks the shell and SQL that the chart pastes it into; use lower-case letters, digits and "_"',
};

const USER_NAME: readonly TextRule[] = [
  NOT_EMPTY,
  IN_SCRIPT,
  SECRET_KEY,
  atMost(63),
  { forbidden: /^postgres$/, problem: "is the superuser, which the chart refuses to manage; choose another name" },
  { forbidden: /^(pg_|(public|none)$)/, problem: "is a role name that PostgreSQL reserves; choose another name" },
  {
    forbidden: /^app$/,
    problem: "is the operator's own role, whose password it resets; choose another name",
    warning: "operator-user",
  },
  {
    forbidden: /^streaming_replica$/,
    problem: "is the operator's own role, which would lose the right to replicate; choose another name",
  },
];

const DATABASE_NAME: readonly TextRule[] = [
  NOT_EMPTY,
  IN_SCRIPT,
  PRINTABLE,
  { forbidden: /^(postgres|template[01])$/, problem: "is one of PostgreSQL's own databases; choose another name" },
  { forbidden: /^pg(_|$)/, problem: 'gives its roles names that start with the reserved "pg_"; choose another name' },
  { forbidden: /=|^postgres(ql)?:\/\//, problem: "is read by psql as a connection string; choose another name" },
];

const PARAMETER_NAME: readonly TextRule[] = [
  { forbidden: /[^A-Za-z0-9_.]|^$/, problem: 'is not the name of a parameter; use letters, digits, "_" and "."' },
  STAYS_TEXT,
];

const extension = withFacts(
  textLike(/^([A-Za-z_]\w*|"[\w-]+")$/, "is pasted into SQL as it is; write the name of one extension"),
  { mend: (name) => (typeof name === "string" && /^\w+(-\w+)+$/.test(name) ? `"${name}"` : name) },
);

const backup = section({
  /** Archives WAL, and takes base backups on `schedule`. */
  enabled: risky(flag(false), turnedOff, "disrupts", "backups stop; those already in S3 stay"),
  /** Uses the cloud's own bucket and keys in place of the settings here. */
  useSystemBucket: withFacts(flag(false), { since: "1.5" }),
  /** When base backups are taken: six cron fields, seconds first. Left empty, only WAL is archived. */
  schedule: text().default(""),
  /** How long backups are kept, in days, weeks or months: `"30d"`, `"4w"`, `"6m"`. */
  retentionPolicy: textLike(/^([1-9]\d*[dwm])?$/, 'is not a period; write one such as "30d" or "4w"').default("30d"),
  /** Bucket and folder, as an `s3://` URL. The default is a placeholder. */
  destinationPath: text(NO_SPACE, ...PLAIN_YAML).default(PLACEHOLDER.destinationPath),
  /** URL of the S3 service. The default is a placeholder. */
  endpointURL: text(NO_SPACE, ...PLAIN_YAML).default(PLACEHOLDER.endpointURL),
  /** A Secret with the CA of the S3 service. Tenants cannot create Secrets, so it must be one that the platform made. */
  endpointCA: section({
    /** Name of the Secret. */
    name: text(...UNQUOTED_NAME).default(""),
    /** Key of the certificate; `ca.crt` when empty. */
    key: text(SECRET_KEY, ...PLAIN_YAML).default(""),
  }),
  /** Access key of the bucket. */
  s3AccessKey: withFacts(secretOr(""), { defaultOn: { "1.4": PLACEHOLDER.accessKey } }),
  /** Secret key of the bucket. */
  s3SecretKey: withFacts(secretOr(""), { defaultOn: { "1.4": PLACEHOLDER.secretKey } }),
  /** A Secret that the platform made, such as a Bucket's, in place of the two keys. */
  s3CredentialsSecret: section({
    /** Name of the Secret. */
    name: text(...UNQUOTED_NAME).default(""),
    /** Key that holds the access key; `AWS_ACCESS_KEY_ID` when empty. */
    accessKeyIDKey: text(SECRET_KEY, ...PLAIN_YAML).default(""),
    /** Key that holds the secret key; `AWS_SECRET_ACCESS_KEY` when empty. */
    secretAccessKeyKey: text(SECRET_KEY, ...PLAIN_YAML).default(""),
  }),
});

export const schema = object(podFields("t1.micro"), {
  /** Number of instances: one primary, and the rest standbys. */
  replicas: risky(integer(1), lowered, "disrupts", "the removed instances lose their volumes").default(2),
  /** Size of each instance's volume. It can only grow. */
  size: volume("10Gi"),
  /** Storage class of the volumes; empty for the cloud's default. Fixed once they exist. */
  storageClass: storageClass(""),
  /** Publishes the primary on a public address. */
  external,
  /** Major version. Raising it is an offline upgrade with no way back. */
  version: version(
    ["v13", "v14", "v15", "v16", "v17", "v18"],
    "v18",
    "a major upgrade takes the database offline, and cannot be undone",
  ),
  /** Certificate settings. TLS itself is always on. */
  tls: withFacts(
    section({
      /** Adds the external host to the server's certificate. Follows `external` when left out. */
      enabled: z.boolean().optional(),
    }),
    { since: "1.5" },
  ),
  /** Server settings. */
  postgresql: section({
    /** Entries of postgresql.conf. Write booleans as `"on"` or `"off"`. */
    parameters: z.record(text(...PARAMETER_NAME), intOrString()).default({ max_connections: "100" }),
  }),
  /** Synchronous replication. */
  quorum: section({
    /** Fewest standbys that must confirm a commit. */
    minSyncReplicas: integer(0).default(0),
    /** Most standbys that confirm a commit; fewer than `replicas`. */
    maxSyncReplicas: integer(0).default(0),
  }),
  /** Login roles by name. A deploy locks out a user that you remove. */
  users: map(
    object({
      /** Leave it out to have one generated, which then never enters a plan or the state. */
      password: password.optional(),
      /** Lets the user open replication connections. Off when left out. */
      replication: z.boolean().optional(),
    }),
    ...USER_NAME,
  ),
  /** Databases by name. Removing or renaming one drops it. */
  databases: map(
    object({
      /** Who may use the database. A new table is closed to the other users until the next change of the spec. */
      roles,
      /** Extensions to create. One that is removed from the list stays installed. */
      extensions: list(extension),
    }),
    ...DATABASE_NAME,
  ),
  /** Backups to S3. */
  backup,
  /** Creates the database from a backup, which is read with the settings under `backup`. */
  bootstrap: section({
    /** Restores instead of starting empty. `users` and `databases` are not applied while it is on. */
    enabled: risky(
      flag(false),
      turnedOn,
      "impossible",
      "a backup cannot be restored into an existing Postgres; declare a new Postgres with bootstrap",
    ),
    /** Release name of the database that was backed up: `postgres-` and its name. */
    oldName: text(...UNQUOTED_NAME).default(""),
    /** The moment to restore to, in RFC 3339; the latest when empty. */
    recoveryTime: textLike(
      /^(\d{4}-\d\d-\d\d[\w :.+-]*)?$/,
      'is not a time; write one like "2025-01-31T12:00:00Z"',
      {
        forbidden: /^[0-9-]+ .*[Zz]$/,
        problem: 'has both a space and a "Z", with which Postgres does not start; write a "T" in place of the space',
      },
      ...PLAIN_YAML,
    ).default(""),
    /** The backup's folder under `destinationPath`; `oldName` when empty. */
    serverName: text(...PLAIN_YAML).default(""),
  }),
});

export type PostgresSpec = z.output<typeof schema>;
