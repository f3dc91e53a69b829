import { childOf } from "../../../basics/values";
import { quote } from "../../../basics/wording";
import type { LossRule, Risk } from "../../risk";
import { keysOf, missingFrom, riskIf, turnedOff } from "../common/edits";
import { fewerBackups, isShorter, lossIf } from "../common/losses";
import type { PostgresSpec } from "./schema";
import { userRisks } from "./users";

function extensionRisks(before: PostgresSpec, after: PostgresSpec): Risk[] {
  return Object.entries(after.databases).flatMap(([name, { extensions }]) => {
    const earlier = childOf(before.databases, name) as PostgresSpec["databases"][string] | undefined;
    return missingFrom(earlier?.extensions ?? [], extensions).map((extension) => ({
      risk: "ignored",
      path: ["databases", name, "extensions"],
      message: `${quote(extension)} stays installed, and no user of a tenant may drop it`,
    }));
  });
}

/** The parameters that PostgreSQL 13 to 18 reads only at its start, apart from those that the operator keeps to itself. */
const READ_AT_START = new RegExp(
  `^(${[
    "max_(connections|files_per_process|(pred_)?locks_per_transaction|prepared_transactions|notify_queue_pages)",
    "max_(wal_senders|worker_processes|replication_slots|logical_replication_workers|active_replication_origins)",
    "(shared|wal|notify|serializable|(sub)?transaction|commit_timestamp|multixact_(member|offset))_buffers",
    "autovacuum_(max_workers|worker_slots|(multixact_)?freeze_max_age)|(superuser_)?reserved_connections",
    "huge_pages|huge_page_size|(dynamic_)?shared_memory_type|min_dynamic_shared_memory|old_snapshot_threshold",
    "io_(method|max_concurrency|max_combine_limit)|track_(activity_query_size|commit_timestamp)",
    "wal_(level|log_hints|decode_buffer_size)",
  ].join("|")})$`,
  "i",
);

function restartRisks({ postgresql: before }: PostgresSpec, { postgresql: after }: PostgresSpec): Risk[] {
  const valueIn = (parameters: object, name: string): string => String(childOf(parameters, name));
  return keysOf({ ...before.parameters, ...after.parameters })
    .filter((name) => READ_AT_START.test(name) && valueIn(before.parameters, name) !== valueIn(after.parameters, name))
    .map((name) => ({
      risk: "disrupts",
      path: ["postgresql", "parameters", name],
      message: "every instance restarts, and open connections are dropped",
    }));
}

const BOOTSTRAP = ["bootstrap", "enabled"];

/** Switching `bootstrap` off starts the chart's job, which drops each database that a chart made and the spec lacks. */
function endsRestore(before: PostgresSpec, after: PostgresSpec): boolean {
  return turnedOff(before.bootstrap.enabled, after.bootstrap.enabled);
}

export function risks(before: PostgresSpec, after: PostgresSpec): Risk[] {
  const message =
    "the chart manages users and databases again; check that the code lists every restored user and database";
  return [
    ...userRisks(before, after),
    ...extensionRisks(before, after),
    ...restartRisks(before, after),
    ...riskIf(endsRestore(before, after), "disrupts", BOOTSTRAP, message),
  ];
}

// The API does not show what a restore created, so these rules go by the specs of this and the backed-up Postgres.
export const losses: readonly LossRule<PostgresSpec>[] = [
  {
    field: "databases",
    form: "<key>",
    meaning: "Switching `bootstrap` off without a database that the Postgres in `bootstrap.oldName` has.",
    find: (before, after, neighbours) => {
      const restored = endsRestore(before, after) ? keysOf(neighbours(before.bootstrap.oldName)?.databases) : [];
      return missingFrom(restored, keysOf(after.databases)).map((item) => ({
        item,
        path: BOOTSTRAP,
        message: `the restored database ${quote(item)} is dropped, since databases does not list it`,
      }));
    },
  },
  {
    field: "bootstrap",
    form: "unlisted-databases",
    meaning:
      "Switching `bootstrap` off when neither this spec nor the old Postgres says which databases were restored.",
    find: (before, after, neighbours) => {
      const isUnknown = (): boolean => keysOf(before.databases).length === 0 && !neighbours(before.bootstrap.oldName);
      const message =
        "every restored database that databases does not list is dropped; deploy the list first, with bootstrap still on";
      return lossIf(endsRestore(before, after) && isUnknown(), "unlisted-databases", BOOTSTRAP, message);
    },
  },
  fewerBackups({
    setting: "retentionPolicy",
    isPruning: ({ enabled, useSystemBucket }) => enabled && !useSystemBucket,
    keepsLess: isShorter,
  }),
];
