import { withoutRestoreLeftovers } from "../../../../core/backups/restored";
import { judge } from "../../../../core/guard/rules";
import { findLastBackups } from "../../../../core/guard/rules/last-backups";
import { LAST_APPLIED } from "../../../../core/kubernetes/exported";
import { classOf, hoursAgo, liveObject, named, NOW } from "../../../support/backups";
import { factsOf, type Situation } from "../../../support/facts";

const CODES = ["restore-running", "restored-data", "backup-plan", "last-backup"];

/** What these rules refuse of a deploy of these specs, by key. */
function refusals(code: Record<string, object>, live: any[] = [], backups: object = {}, more: Situation = {}) {
  const tenant = { backups: { lacksPlanRole: false, now: NOW, ...backups }, ...more.tenant };
  const found = judge(factsOf({ props: { platform: "1.6" }, code, live, ...more, tenant }));
  const ours = found.filter(({ code }) => CODES.includes(code!));
  expect(ours.filter(({ refused }) => !refused)).toEqual([]);
  return ours.map(({ object, message, remedies = [] }) => [`${object}: ${message}`, ...remedies].join("; "));
}

describe("a Plan", () => {
  const plan = (of: string) => ({ "Plan/nightly": { applicationRef: named(of), backupClassName: "gold" } });
  const code = { ...plan("Postgres/db"), "Postgres/db": {} };

  test.each([
    [[], 'the BackupClass "gold" does not exist; ask the cloud\'s operator for a BackupClass that covers Postgres'],
    [
      [classOf("gold", "MariaDB"), classOf("pg", "Postgres")],
      'the BackupClass "gold" does not cover Postgres; set backupClass to "pg"',
    ],
  ])("needs a class that covers its kind: %#", (classes, message) => {
    expect(refusals(code, [], { classes })).toEqual([`Plan/nightly: ${message}`]);
  });

  test("passes with such a class, and where the classes cannot be read", () => {
    expect(refusals(code, [], { classes: [classOf("gold", "Postgres")] })).toEqual([]);
    expect(refusals(code)).toEqual([]);
  });

  test("of someone else's object is checked against the live one", () => {
    expect(refusals(plan("ClickHouse/logs"))).toEqual([expect.stringContaining("ClickHouse/logs does not exist")]);
    const logs = (spec: object) => [liveObject("ClickHouse/logs", spec)];
    expect(refusals(plan("ClickHouse/logs"), logs({}))).toEqual([expect.stringContaining("runs no backup agent")]);
    expect(refusals(plan("ClickHouse/logs"), logs({ backup: { enabled: true } }))).toEqual([]);
  });

  test("that the identity may not read or write names the binding", () => {
    expect(refusals(code, [], { lacksPlanRole: true })).toEqual([
      expect.stringMatching(/may not write Plans.*cozy:backups:admin/),
    ]);
    expect(refusals(code, [], {}, { tenant: { hidden: ["Plan"] } })).toEqual([
      expect.stringMatching(/may not read Plans.*cozy:backups:admin/),
    ]);
  });
});

test("a restore that runs is known by its job, or without rights by the mark on its target", () => {
  const code = { "MariaDB/db": {} };
  const marked = (hours: number) => [
    liveObject("MariaDB/db", {}, { annotations: { "cdktf-devspace/restoring-until": hoursAgo(hours) } }),
  ];
  const restoring = (key: string) => ({ restores: new Map([[key, "r1"]]) });
  expect(refusals(code, [], restoring("MariaDB/db"))).toEqual([expect.stringContaining("restorejob r1")]);
  expect(refusals(code, [], restoring("MariaDB/other"))).toEqual([]);
  expect(refusals(code, marked(-1))).toEqual([expect.stringContaining("at the latest after 2026-03-10T13:00:00Z")]);
  const leaving = [liveObject("MariaDB/old")];
  expect(refusals(code, leaving, restoring("MariaDB/old"), { held: ["MariaDB/old"] })).toHaveLength(1);
  expect(refusals(code, marked(1))).toEqual([]);
  expect(refusals(code, marked(-1), { restores: new Map() })).toEqual([]);
});

describe("a restored Postgres", () => {
  const deployed = { databases: { app: {} }, users: { api: {} } };
  const logs = { roles: { admin: ["etl"], readonly: [] }, extensions: [] };
  const spec = {
    databases: { app: {}, logs },
    users: { api: {}, etl: { password: "hunter2" } },
    bootstrap: { enabled: true, oldName: "tenant-acme-source" },
  };
  const restored = (annotations = {}, sent: object = deployed) =>
    liveObject("Postgres/db", spec, {
      annotations: { [LAST_APPLIED]: JSON.stringify({ spec: sent }), ...annotations },
    });
  const ending = { bootstrap: { enabled: false } };
  const complete = { databases: { app: {}, logs }, users: { api: {}, etl: {} }, ...ending };

  test("takes any deploy that keeps what was restored", () => {
    expect(refusals({ "Postgres/db": { ...deployed, replicas: 3 } }, [restored()])).toEqual([]);
    expect(refusals({ "Postgres/db": complete }, [restored()])).toEqual([]);
  });

  test("stays in the restore until the code lists everything, and the props to add have no password", () => {
    expect(refusals({ "Postgres/db": { ...deployed, ...ending } }, [restored()])).toEqual([
      expect.stringMatching(/Add to databases: "logs": \{"roles":\{"admin":\["etl"\]\}\}$/),
      expect.stringMatching(/Add to users: "etl": \{\}$/),
    ]);
  });

  test("keeps a user that leaves the code before the restore has ended", () => {
    expect(refusals({ "Postgres/db": { ...deployed, users: {} } }, [restored()])).toEqual([
      expect.stringContaining('restored "api"'),
    ]);
  });

  test("may have what its spec lacks: what restore noted, or else what its source has", () => {
    const noted = restored({ "cdktf-devspace/restored": JSON.stringify({ databases: { later: {} } }) });
    const source = liveObject("Postgres/source", { databases: { newest: {} } });
    expect(refusals({ "Postgres/db": complete }, [noted, source])).toEqual([
      expect.stringMatching(/databases: "later": \{\}$/),
    ]);
    expect(refusals({ "Postgres/db": complete }, [restored(), source])).toEqual([
      expect.stringMatching(/"newest": \{\}$/),
    ]);
  });

  test("shows, once the restore has ended, only those leftovers that the chart reads", () => {
    const ended = (enabled: boolean) =>
      liveObject("Postgres/db", {
        bootstrap: { enabled: false, oldName: "old" },
        backup: { enabled, destinationPath: "s3://old" },
      });
    expect(withoutRestoreLeftovers(ended(false)).spec).toEqual({ ...ending, backup: { enabled: false } });
    expect(withoutRestoreLeftovers(ended(true)).spec).toEqual({
      ...ending,
      backup: { enabled: true, destinationPath: "s3://old" },
    });
    expect(withoutRestoreLeftovers(restored())).toEqual(restored());
  });

  test("is not one whose own code switched bootstrap on", () => {
    const live = restored({}, { ...deployed, bootstrap: spec.bootstrap });
    expect(refusals({ "Postgres/db": deployed }, [live])).toEqual([]);
  });
});

describe("a last backup", () => {
  const spec = { version: "v16", databases: { app: {} } };
  const plan = liveObject("Plan/nightly", { applicationRef: named("Postgres/db"), backupClassName: "gold" });
  const db = (annotations = {}) =>
    liveObject("Postgres/db", spec, { annotations: { [LAST_APPLIED]: JSON.stringify({ spec }), ...annotations } });
  const SKIP = "Postgres/db/last-backup/skip";
  const dropping = { code: { "Postgres/db": { ...spec, databases: {} } } };
  const spent = db({ "cdktf-devspace/released": JSON.stringify([SKIP]) });

  test.each<[string, Situation, string[]]>([
    ["a dropped database", dropping, [SKIP]],
    ["an upgrade", { code: { "Postgres/db": { ...spec, version: "v17" } } }, [SKIP]],
    ["a removal", {}, [SKIP]],
    ["a destroy", { code: { "Postgres/db": spec }, isDestroy: true }, [SKIP]],
    ["a replacement", { code: { "Postgres/db": spec }, held: [{ key: "Postgres/db", isTainted: true }] }, [SKIP]],
    ["a spent key", { ...dropping, live: [spent, plan], props: { allowDestroy: [SKIP] } }, [`${SKIP}#2`]],
    ["a harmless edit", { code: { "Postgres/db": { ...spec, replicas: 3 } } }, []],
    ["no Plan", { ...dropping, live: [db()] }, []],
    ["its key", { ...dropping, props: { allowDestroy: [SKIP] } }, []],
  ])("with %s", (_, situation, skipKeys) => {
    const facts = factsOf({ live: [db(), plan], held: ["Postgres/db"], ...situation });
    expect(findLastBackups(facts).map(({ skipKey }) => skipKey)).toEqual(skipKeys);
  });

  test("that cannot be taken is refused in the plan", () => {
    const unguarded = { held: ["Postgres/db"], isDestroy: true, state: { hasSentinel: false } };
    expect(refusals({}, [db(), plan], {}, unguarded)).toEqual([expect.stringContaining("deploy first")]);
    expect(refusals(dropping.code, [db(), plan], { lacksPlanRole: true }, { held: ["Postgres/db"] })).toEqual([
      expect.stringContaining("Postgres/db: needs a last backup, but this identity may not take backups"),
    ]);
  });
});
