import { ownerMarks } from "../../../../core/contract/owner";
import { choosePasswords, explainMissingPassword } from "../../../../core/backups/passwords";
import { planRestore } from "../../../../core/backups/restore-plan";
import { restoreOptions } from "../../../../core/backups/restore-request";
import { markShape } from "../../../../core/backups/shape";
import { markRestored } from "../../../../core/contract/restore-marks";
import { backupOf, hoursAgo, inventoryOf, jobOf, liveObject, named, NOW } from "../../../support/backups";

const owner = { project: "shop", stack: "prod", state: "bucket/prod.tfstate" };
const USED = { databases: { app: {} } };

/** Restores KIND/db, which has backups from 50, 26 and 2 hours ago, so many `hours` back. */
function plan(kind: string, into: string, hours: number | "latest", given: any = {}) {
  const [source, target] = [`${kind}/db`, into.includes("/") ? into : `${kind}/${into}`];
  const { platform = "1.6", spec = USED, metadata, inventory, flags, ...evidence } = given;
  const backups = [50, 26, 2].map((age) => backupOf(source, `b${age}`, age));
  const point = hours === "latest" ? hours : Date.parse(hoursAgo(hours));
  return planRestore(
    { source: named(source), target: named(target), point, ...flags },
    {
      stack: { tenant: "tenant-acme", platform, ownership: { owner }, objects: [] },
      inventory: inventoryOf({ backups, ...inventory }),
      target: liveObject(target, spec, metadata),
      now: NOW,
      ...evidence,
    },
  );
}

test.each([
  ["Postgres", 10, "b26", "as it was at 2026-03-10T02:00:00Z, replayed from the backup b26 (26 hours old)"],
  // That backup had begun, but not ended.
  ["Postgres", 1.95, "b26", "as it was at 2026-03-10T10:03:00Z"],
  ["Postgres", "latest", "b2", "including any mistake"],
  ["VMInstance", 30, "b50", "as it was at 2026-03-08T10:00:00Z"],
  ["MariaDB", 1, "b2", "as it was at 2026-03-10T10:00:00Z"],
] as const)("a %s at %s starts from %s", (kind, hours, name, words) => {
  const { backup, comesBack } = plan(kind, "db", hours, { flags: { skipBackup: true } });
  expect([backup.metadata.name, comesBack]).toEqual([name, expect.stringContaining(words)]);
});

const agent = (s3PathOverride = "") => ({ spec: { backup: { enabled: true, s3PathOverride } } });
const restored = { bootstrap: { enabled: true } };
const old = (kind: string) => ({ backups: [backupOf(`${kind}/db`, "old", 1000), backupOf(`${kind}/db`, "new", 2)] });
const another = { annotations: ownerMarks({ ...owner, stack: "staging" }) };
const creating = { target: undefined, flags: { create: true } };
const restoreJob = { metadata: { name: "r" }, spec: { backupRef: { name: "b2" } } };

test.each([
  ["Postgres", "copy", -1, {}, "is in the future"],
  ["Postgres", "copy", 50, {}, "no backup from that early; --at can be 2026-03-08T10:06:01Z or later"],
  [
    "Postgres",
    "copy",
    1,
    { inventory: { backups: [backupOf("Postgres/db", "b", 2, { phase: "Failed" })] } },
    "no good backup",
  ],
  ["Postgres", "copy", 900, { inventory: old("Postgres") }, "is gone although its Backup is Ready"],
  ["VMInstance", "db", 10, { inventory: old("VMInstance") }, "is gone although its Backup is Ready"],
  ["Postgres", "copy", 1, { spec: { backup: { useSystemBucket: true } } }, "would lose its volumes and not come back"],
  ["Postgres", "copy", 1, { platform: "1.4", spec: restored }, "a second restore reports success and does nothing"],
  ["Postgres", "copy", 1, { platform: "devspace", spec: restored }, "a second restore"],
  ["Postgres", "copy", 1, { target: undefined }, "Postgres/copy does not exist in tenant-acme"],
  ["Postgres", "copy", 1, { metadata: { deletionTimestamp: hoursAgo(0) } }, "is being deleted"],
  ["Postgres", "copy", 1, { metadata: another }, "belongs to stack staging of project shop"],
  [
    "Postgres",
    "copy",
    1,
    { metadata: { annotations: { "cdktf-devspace/revision-1": "" } } },
    "belongs to another stack",
  ],
  ["Postgres", "db", 1, { inventory: { restoreJobs: [restoreJob] } }, "is being restored by the job r"],
  ["Postgres", "MariaDB/db", 1, {}, "only into a Postgres"],
  ["MariaDB", "copy", 10, {}, "always takes its newest backup, which is from 2026-03-10T10:00:00Z"],
  [
    "MariaDB",
    "copy",
    1,
    { inventory: { backupJobs: [jobOf("MariaDB/db", "j", { phase: "Running" })] } },
    "j is taking another",
  ],
  ["ClickHouse", "db", 10, agent(), "always takes its newest backup"],
  ["ClickHouse", "db", 1, {}, "runs no backup agent"],
  ["ClickHouse", "copy", 1, agent(), 'backup.s3PathOverride: "clickhouse-db"'],
  ["VMInstance", "copy", 1, {}, "only under its own name"],
  ["FoundationDB", "db", 1, {}, "only into an empty FoundationDB"],
  ["Postgres", "db", 1, { inventory: { classes: [] } }, "cannot be backed up first, since no BackupClass"],
  ["ClickHouse", "db-copy", 1, agent("clickhouse-db"), "that backup would be the newest"],
  ["ClickHouse", "copy", 1, creating, "deploy a ClickHouse to restore into"],
  ["Postgres", "copy", 1, { flags: { create: true } }, "exists already"],
  ["Postgres", "copy", 1, creating, "nothing records its version and size"],
  ["Postgres", "c".repeat(42), 1, { ...creating, declared: {} }, "cannot be created"],
  ["Postgres", "db", 1, { spec: { backup: { enabled: true, destinationPath: "s3://own" } } }, "an archive of its own"],
] as const)("a %s into %s at %s is refused: %#", (kind, into, hours, given, reason) => {
  expect(() => plan(kind, into, hours, given)).toThrow(reason);
});

test.each([
  ["Postgres", "db", {}, { backupClass: "cozy-default" }],
  ["Postgres", "copy", { metadata: { annotations: ownerMarks(owner) } }, { backupClass: "cozy-default" }],
  ["MariaDB", "copy", {}, { backupClass: "cozy-default" }],
  ["Postgres", "copy", { spec: restored }, { backupClass: "cozy-default" }],
  ["Postgres", "copy", { spec: {} }, { obstacle: "it has no database and no user to lose" }],
  ["Postgres", "db", { spec: { ...USED, backup: { enabled: true } } }, { backupClass: "cozy-default" }],
  ["ClickHouse", "copy", agent("clickhouse-db"), { backupClass: "cozy-default" }],
  ["VMInstance", "db", { target: undefined }, { obstacle: "it does not exist" }],
])("the target of a %s into %s is backed up where that helps: %#", (kind, into, given, safety) => {
  expect(plan(kind, into, "latest", given).safety).toEqual(safety);
});

test("cautions name what can be neither ruled out nor proved", () => {
  expect(plan("Postgres", "copy", "latest", { source: liveObject("Postgres/db") }).cautions).toEqual([]);
  const source = liveObject("Postgres/db", {}, { creationTimestamp: hoursAgo(5) });
  expect(plan("Postgres", "copy", 40, { source, platform: "1.5", spec: restored }).cautions).toEqual([
    "the backup is of an earlier Postgres/db, which was deleted since",
    expect.stringContaining("nothing records the version and size"),
    expect.stringContaining("the first backup of that Postgres"),
    expect.stringContaining("unless a transaction was archived after that time"),
    expect.stringContaining("before 1.5.4"),
  ]);
});

test("a Postgres can bring what was made after its backup, and no password is noted", () => {
  const saved = (name: string) => ({
    underlyingResources: { databases: { [name]: {} }, users: { api: { password: "hunter2" } } },
  });
  const backups = [
    backupOf("Postgres/db", "old", 26, saved("first")),
    backupOf("Postgres/db", "new", 2, saved("second")),
  ];
  const given = { inventory: { backups }, source: liveObject("Postgres/db", { databases: { third: {} } }) };
  expect(plan("Postgres", "copy", 10, given).restored?.contents).toEqual({
    databases: { first: {}, second: {} },
    users: { api: {} },
  });
  expect(plan("Postgres", "copy", 1, given).restored?.contents.databases).toEqual({ second: {}, third: {} });
});

test("options have the names and types that each driver reads", () => {
  const options = (key: string, point: number | "latest") =>
    restoreOptions({ source: named(key), target: named(key), point }, 90);
  expect(options("Postgres/db", NOW)).toEqual({ recoveryTime: "2026-03-10T12:00:00Z", restoreTimeoutSeconds: 90 });
  expect(options("Postgres/db", "latest")).toEqual({ restoreTimeoutSeconds: 90 });
  expect(options("VMInstance/db", NOW)).toEqual({});
});

test("a copy has the version of its backup and the size of its time, also after an upgrade or a delete", () => {
  const db = (spec: object, age = 100) => liveObject("Postgres/db", spec, { creationTimestamp: hoursAgo(age) });
  const job = jobOf("Postgres/db", "last", { phase: "Succeeded" });
  const annotations = markShape(db({ version: "v16", size: "20Gi", external: true, replicas: 3 }), "1.6");
  const inventory = {
    backupJobs: [{ ...job, metadata: { name: "last", creationTimestamp: hoursAgo(20), annotations } }],
  };
  const copy = (hours: number, source?: object) =>
    plan("Postgres", "copy", hours, { ...creating, inventory, source }).copy;

  const upgraded = db({ version: "v17", size: "50Gi" });
  expect(copy(22, upgraded)).toEqual({ version: "v16", size: "20Gi", replicas: 1 });
  expect(copy(10, upgraded)).toEqual({ version: "v16", size: "50Gi", replicas: 1 });
  expect(copy(1, upgraded)).toEqual({ version: "v17", size: "50Gi", replicas: 1 });
  expect(copy(10)).toEqual({ version: "v16", size: "20Gi", replicas: 1 });
  expect(copy(10, db({ version: "v18" }, 5))).toEqual({ version: "v16", size: "20Gi", replicas: 1 });
});

test("a restored Postgres has the passwords of its source, but for those that the source has dropped or changed", () => {
  const users = { kept: {}, given: { password: "own" }, dropped: {}, changed: {} };
  const backups = [backupOf("Postgres/db", "b", 2, { underlyingResources: { users } })];
  const source = liveObject("Postgres/db", { users: { kept: {}, changed: { password: "new" } } });
  const { contents, logins } = plan("Postgres", "copy", 1, { inventory: { backups }, source }).restored!;
  expect(logins).toEqual({ holder: "db", lost: ["changed", "dropped"] });

  const copy = liveObject("Postgres/copy", { users, ...restored }, { annotations: markRestored(contents, logins) });
  const own = { kept: "x", given: "own", dropped: "x", changed: "x" };
  expect(choosePasswords(copy, own, { kept: "old", changed: "new" })).toEqual({ kept: "old", given: "own" });
  expect(choosePasswords(copy, own, undefined)).toEqual({ given: "own" });
  expect(explainMissingPassword(copy)).toContain('an earlier password of "changed" and "dropped"');
});
