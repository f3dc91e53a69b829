import { defineKind, type Kind } from "../kind";
import type { Risk } from "../risk";
import { podSize, replicated, sizeOf } from "../sizes";
import { childOf } from "../values";
import { quote } from "../wording";
import { keysOf, missingFrom, removedUsers } from "./common/edits";
import { grantedTo } from "./common/grants";
import { rules } from "./postgres/rules";
import { type PostgresSpec, schema } from "./postgres/schema";

const INIT_JOB = sizeOf(1, 0.5);

function userRisks(before: PostgresSpec, after: PostgresSpec): Risk[] {
  // The chart finds users by a column of psql's output, which moved in version 16.
  const risks = ["v13", "v14", "v15"].includes(after.version)
    ? removedUsers("disrupts", "the user is dropped, and its objects pass to postgres")
    : removedUsers("ignored", "from v16 the chart probably leaves the login working; drop the role in SQL as well");
  return risks(before, after);
}

function extensionRisks(before: PostgresSpec, after: PostgresSpec): Risk[] {
  return Object.entries(after.databases).flatMap(([name, { extensions }]) => {
    const earlier = childOf(before.databases, name) as PostgresSpec["databases"][string] | undefined;
    return missingFrom(earlier?.extensions ?? [], extensions).map((extension) => ({
      risk: "ignored",
      path: ["databases", name, "extensions"],
      message: `${quote(extension)} stays installed; drop it in SQL`,
    }));
  });
}

export const postgres: Kind<typeof schema> = defineKind({
  kind: "Postgres",
  plural: "postgreses",
  prefix: "postgres-",
  schema,
  nameLimits: [{ longest: 41, consequence: "the operator refuses the database", isCertain: true }],
  rules,
  data: "its databases and their volumes",
  contents: { databases: keysOf },
  risks: (before, after) => [...userRisks(before, after), ...extensionRisks(before, after)],
  footprint: (spec) => [replicated(spec.replicas, podSize(spec), spec.size), replicated(1, INIT_JOB)],
  services: ({ release }) => ({
    primary: { name: `${release}-rw`, port: 5432 },
    readOnly: { name: `${release}-ro`, port: 5432 },
  }),
  secrets: ({ release, spec }) => ({
    credentials: { name: `${release}-credentials`, keys: Object.keys(spec.users), keyedByUser: true },
  }),
  uri: { scheme: "postgresql", databases: ({ databases }, user) => grantedTo(databases, user) },
});
