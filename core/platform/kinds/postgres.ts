import { defineKind, type Kind } from "../kind";
import { podSize, replicated, sizeOf } from "../sizing/sizes";
import { keysOf } from "./common/edits";
import { grantedTo } from "./common/grants";
import { losses, risks } from "./postgres/edits";
import { rules } from "./postgres/rules";
import { schema } from "./postgres/schema";
import { lockOut } from "./postgres/users";

const INIT_JOB = sizeOf(1, 0.5);

export const postgres: Kind<typeof schema, "Postgres"> = defineKind({
  kind: "Postgres",
  plural: "postgreses",
  prefix: "postgres-",
  schema,
  takesNull: [
    ...["backup.s3AccessKey", "backup.s3SecretKey"],
    ...["resources", "storageClass", "external", "backup.schedule", "backup.useSystemBucket", "backup.endpointCA"],
    ...["backup.endpointCA.key", "backup.endpointCA.name", "backup.s3CredentialsSecret"],
    ...["backup.s3CredentialsSecret.name", "backup.s3CredentialsSecret.accessKeyIDKey"],
    ...["backup.s3CredentialsSecret.secretAccessKeyKey", "bootstrap.recoveryTime", "bootstrap.serverName"],
  ],
  nameLimits: [
    { longest: 41, consequence: "the operator refuses the database", isCertain: true },
    {
      longest: 39,
      consequence: "the external Service cannot be named",
      isCertain: true,
      only: { wording: "with external", applies: (spec) => spec.external },
    },
  ],
  rules,
  data: "its databases and their volumes",
  contents: { databases: keysOf },
  losses,
  risks,
  footprint: (spec) => [replicated(spec.replicas, podSize(spec), spec.size), replicated(1, INIT_JOB)],
  services: ({ release }) => ({
    primary: { name: `${release}-rw`, port: 5432 },
    readOnly: { name: `${release}-ro`, port: 5432 },
  }),
  secrets: ({ release, spec }) => ({
    credentials: { name: `${release}-credentials`, keys: Object.keys(spec.users), keyedByUser: true },
  }),
  uri: { scheme: "postgresql", databases: ({ databases }, user) => grantedTo(databases, user) },
  signIn: { user: "required", databases: "databases" },
  lockOut,
  client: {
    variables: ({ url, host, port, user, password, database = "postgres" }) => ({
      ...{ DATABASE_URL: url, PGHOST: host, PGPORT: port, PGUSER: user, PGPASSWORD: password, PGDATABASE: database },
      // Either would send libpq to another server.
      ...{ PGHOSTADDR: undefined, PGSERVICE: undefined },
    }),
    command: () => ["psql"],
  },
});
