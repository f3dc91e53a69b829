import { z } from "zod";
import { defineKind } from "../kind";
import { withFacts } from "../schema/facts";
import { flag, integer, intOrString, list, map, object, secret, secretOr, section, text } from "../schema/types";
import { podSize, replicated, sizeOf } from "../sizes";
import { quote } from "../wording";
import { external, ONE_LINE, preset, resources, storageClass, version, volume } from "./common";

const password = secret(ONE_LINE, {
  forbidden: /'/,
  problem: "has an apostrophe, which ends the SQL string that the chart pastes it into; choose another password",
});

const schema = object({
  /** Number of instances: one primary, and the rest standbys. */
  replicas: integer(1).default(2),
  /** Limits of each instance, overriding the preset key by key. */
  resources,
  /** Size of each instance. */
  resourcesPreset: preset("t1.micro"),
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
    parameters: z.record(text(ONE_LINE), intOrString()).default({ max_connections: "100" }),
  }),
  /** Synchronous replication. */
  quorum: section({
    /** Fewest standbys that must confirm a commit. */
    minSyncReplicas: integer(0).default(0),
    /** Most standbys that confirm a commit; fewer than `replicas`. */
    maxSyncReplicas: integer(0).default(0),
  }),
  /** Login roles by name. */
  users: map(
    object({
      /** Leave it out to have one generated, which then never enters a plan or the state. */
      password: password.optional(),
      /** Lets the user open replication connections. */
      replication: z.boolean().optional(),
    }),
  ),
  /** Databases by name. Removing one drops it. */
  databases: map(
    object({
      /** Who may use the database. */
      roles: withFacts(
        section({
          /** Users with every privilege on it. */
          admin: list(text()),
          /** Users who may only read it. */
          readonly: list(text()),
        }),
        { sent: "needed" },
      ),
      /** Extensions to create. One that is removed from the list stays installed. */
      extensions: list(text()),
    }),
  ),
  /** Backups to S3. */
  backup: section({
    /** Archives WAL, and takes base backups on `schedule`. */
    enabled: flag(false),
    /** Access key of the bucket. */
    s3AccessKey: withFacts(secretOr(""), { defaultOn: { "1.4": "<your-access-key>" } }),
    /** Secret key of the bucket. */
    s3SecretKey: withFacts(secretOr(""), { defaultOn: { "1.4": "<your-secret-key>" } }),
  }),
});

export const postgres = defineKind({
  kind: "Postgres",
  plural: "postgreses",
  prefix: "postgres-",
  schema,
  rules: [
    ({ version }, check) => {
      if (check.isWritten(["version"])) return;
      check.warn(
        "unpinned-version",
        ["version"],
        `is left to a default that moves between releases; write ${quote(version)}`,
      );
    },
    ({ replicas, quorum }, check) => {
      if (quorum.maxSyncReplicas < replicas) return;
      check.error(
        ["quorum", "maxSyncReplicas"],
        `${quorum.maxSyncReplicas} is refused by the operator; keep it below replicas (${replicas})`,
      );
    },
    (spec, check) =>
      check.each(spec.databases, ({ roles }, database) => {
        for (const role of ["admin", "readonly"] as const) {
          check.each(roles[role], (user, index) => {
            if (Object.hasOwn(spec.users, user)) return;
            check.error(
              ["databases", database, "roles", role, index],
              `${quote(user)} is not in users, so it gets no grant; declare it`,
            );
          });
        }
      }),
  ],
  data: "its databases and their volumes",
  contents: { databases: Object.keys },
  footprint: (spec) => [replicated(spec.replicas, podSize(spec), spec.size), replicated(1, sizeOf(1, 0.5))],
  services: ({ release }) => ({
    primary: { name: `${release}-rw`, port: 5432 },
    readOnly: { name: `${release}-ro`, port: 5432 },
  }),
  secrets: ({ release, spec }) => ({
    credentials: { name: `${release}-credentials`, keys: Object.keys(spec.users), keyedByUser: true },
  }),
  uri: {
    scheme: "postgresql",
    databases: ({ databases }, user) =>
      Object.entries(databases).flatMap(([name, { roles }]) =>
        [...roles.admin, ...roles.readonly].includes(user) ? [name] : [],
      ),
  },
});
