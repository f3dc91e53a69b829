import { childOf } from "../../../basics/values";
import { quote } from "../../../basics/wording";
import type { LossRule, Risk } from "../../risk";
import { keysOf, missingFrom, removedUsers, riskIf, turnedOff } from "../common/edits";
import { fewerBackups, isShorter, lossIf } from "../common/losses";
import type { PostgresSpec } from "./schema";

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
