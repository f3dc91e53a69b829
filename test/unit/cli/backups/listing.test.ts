import { parseObject, parsePoint, parseTimeout } from "../../../../cli/lib/backup-arguments";
import { listingOf, renderListing } from "../../../../cli/backups/listing";
import { jobName } from "../../../../client/api/backup-jobs";
import { classFor, whyOverdue } from "../../../../core/platform/backups/inventory";
import { backupOf, classOf, inventoryOf, jobOf, named, NOW, planOf } from "../../../support/backups";

const DB = "Postgres/db";
const byPlan = { spec: { planRef: { name: "nightly" } } };

test("backups are listed by object with age, size and result, and without what they saved", () => {
  const secret = { underlyingResources: { users: { api: { password: "hunter2" } } } };
  const inventory = inventoryOf({
    plans: [planOf(DB, "nightly", "0 3 * * *"), planOf("MariaDB/new", "fresh", "0 3 * * *", 2)],
    backups: [backupOf(DB, "nightly-1", 33, { ...byPlan, ...secret, artifact: { sizeBytes: 3 * 2 ** 29 } })],
    backupJobs: [
      jobOf(DB, "nightly-1", { phase: "Succeeded" }),
      jobOf(DB, "nightly-2", { phase: "Failed", message: "no\nspace" }),
    ],
  });
  const listing = listingOf(inventory, NOW);
  expect(renderListing(listing, NOW).split("\n")).toEqual([
    "MariaDB/new",
    "  Plan/fresh (0 3 * * *, class cozy-default)",
    "  No backup yet. Take the first with `cdktf-devspace backup`.",
    "",
    "Postgres/db",
    "  Plan/nightly (0 3 * * *, class cozy-default) is OVERDUE: the backup that was due at 2026-03-10T03:00:00Z is missing",
    "  BACKUP     TAKEN                 AGE         SIZE   RESULT",
    "  nightly-2  2026-03-10T11:00:00Z  60 minutes  -      Failed: no space",
    "  nightly-1  2026-03-09T03:00:00Z  33 hours    1.5Gi  Ready",
  ]);
  expect(JSON.stringify(listing)).not.toMatch(/hunter2|underlying/);
});

test("a long list is cut, but keeps the newest good backup", () => {
  const backups = Array.from({ length: 30 }, (_, day) =>
    backupOf(DB, `b${day}`, day * 24, { phase: day < 15 ? "Failed" : "Ready" }),
  );
  const text = renderListing(listingOf(inventoryOf({ backups }), NOW), NOW);
  expect(text).toMatch(/b9 .*\n {2}b15 .*Ready\n {2}… and 19 more, back to 2026-02-09T12:00:00Z/);
});

test.each([
  ["has its last backup", "0 3 * * *", [backupOf(DB, "b", 9, byPlan)], undefined],
  ["is within the hour that a backup may take", "30 11 * * *", [backupOf(DB, "b", 24.5, byPlan)], undefined],
  [
    "has only a backup that was taken by hand",
    "0 3 * * *",
    [backupOf(DB, "b", 1)],
    expect.stringContaining("is missing"),
  ],
  ["has a schedule that never runs", "0 0 3 * * *", [], expect.stringContaining("its schedule has six fields")],
])("a Plan that %s", (_title, cron, backups, overdue) => {
  expect(whyOverdue(planOf(DB, "nightly", cron), backups, NOW)).toEqual(overdue);
});

test("an object is backed up with the class that it had, or else with the default or the only one", () => {
  const [gold, silver, standard] = ["gold", "silver", "cozy-default"].map((name) => classOf(name, "Postgres"));
  const backupJobs = [jobOf(DB, "j", { phase: "Succeeded" }, "gold")];
  const chosen = [
    { classes: [standard, gold], backupJobs },
    { classes: [gold, standard] },
    { classes: [gold] },
    { classes: [gold, silver] },
  ];
  expect(chosen.map((parts) => classFor(named(DB), inventoryOf(parts)))).toEqual([
    "gold",
    "cozy-default",
    "gold",
    undefined,
  ]);
});

test("jobs of one second have different names, which leave room for the drivers' suffixes", () => {
  const names = Array.from({ length: 4 }, () =>
    jobName(`${"a".repeat(21)}-${"b".repeat(30)}`, "post-restore", new Date(NOW)),
  );
  expect(new Set(names).size).toBeGreaterThan(1);
  expect(names[0]).toMatch(/^a{21}-post-restore-20260310120000-[0-9a-f]{4}$/);
  expect(jobName("a".repeat(50), "post-restore").length).toBeLessThanOrEqual(56);
});

test("arguments are refused with their remedy", () => {
  expect(parseObject("postgres/app-db")).toEqual({ kind: "Postgres", name: "app-db" });
  expect(() => parseObject("app-db")).toThrow("write Kind/name");
  expect(() => parseObject("Postgress/db")).toThrow('did you mean "Postgres"?');
  expect(() => parseObject("Kafka/events")).toThrow("is not a kind that the platform backs up; use ClickHouse,");
  expect(parseTimeout("2h")).toBe(7200);
  expect(() => parseTimeout("30")).toThrow('--timeout "30" is not a duration');
  expect(() => parsePoint({})).toThrow("say which data to restore");
  expect(() => parsePoint({ at: "2026-01-01T00:00:00Z", latest: true })).toThrow("exclude each other");
});
