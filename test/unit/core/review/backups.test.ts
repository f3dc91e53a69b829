import { ownerMarks } from "../../../../core/contract/owner";
import { LAST_APPLIED } from "../../../../core/kubernetes/exported";
import { judgeBackups } from "../../../../core/backups/evidence";
import { withoutRestoreLeftovers } from "../../../../core/backups/restored";
import { review } from "../../../../core/review/review";
import { withSafetyNets } from "../../../../core/backups/safety-net";
import { classOf, hoursAgo, liveObject, named, NOW } from "../../../support/backups";
import { STACK, version } from "./subjects";

const owner = { project: "shop", stack: "prod", state: "bucket/prod.tfstate" };
const stack: any = { name: "prod", tenant: "tenant-acme", platform: "1.6", allowDestroy: [], ownership: { owner } };

/** The refusals of a deploy of these specs, by key. */
function refusals(code: Record<string, object>, live: any[] = [], backups: object = {}) {
  const evidence: any = {
    objects: Object.keys(code).map((key) => ({ key, ...named(key) })),
    proposals: Object.fromEntries(
      Object.entries(code).map(([key, spec]) => [key, { metadata: {}, spec, isObjectDeclared: "Postgres/db" in code }]),
    ),
    live: new Map(live.map((object) => [`${object.kind}/${object.metadata.name}`, object])),
  };
  const risks = judgeBackups(stack, evidence, { foreign: new Map(), unwritable: [], now: NOW, ...backups });
  expect(risks.filter(({ refused }) => !refused)).toEqual([]);
  return risks.map(({ object, message }) => `${object}: ${message}`);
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
    const foreign = (spec: object) => ({
      foreign: new Map([["ClickHouse/logs", liveObject("ClickHouse/logs", spec)]]),
    });
    expect(refusals(plan("ClickHouse/logs"), [], foreign({}))).toEqual([
      expect.stringContaining("runs no backup agent"),
    ]);
    expect(refusals(plan("ClickHouse/logs"), [], foreign({ backup: { enabled: true } }))).toEqual([]);
  });

  test("that the identity may not write names the binding", () => {
    expect(refusals(code, [], { unwritable: ["Plan/nightly"] })).toEqual([
      expect.stringContaining("cozy:backups:admin"),
    ]);
  });
});

test("a restore that runs is known by its job, or without rights by the mark on its target", () => {
  const code = { "MariaDB/db": {} };
  const marked = (hours: number) => [
    liveObject("MariaDB/db", {}, { annotations: { "cdktf-devspace/restoring-until": hoursAgo(hours) } }),
  ];
  expect(refusals(code, [], { restores: new Map([["MariaDB/db", "r1"]]) })).toEqual([
    expect.stringContaining("restorejob r1"),
  ]);
  expect(refusals(code, [], { restores: new Map([["MariaDB/other", "r1"]]) })).toEqual([]);
  expect(refusals(code, marked(-1))).toEqual([expect.stringContaining("at the latest after 2026-03-10T13:00:00Z")]);
  const leaving = liveObject("MariaDB/old", {}, { annotations: ownerMarks(owner) });
  expect(refusals(code, [leaving], { restores: new Map([["MariaDB/old", "r1"]]) })).toHaveLength(1);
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
      expect.stringMatching(/add to databases: "logs": \{"roles":\{"admin":\["etl"\]\}\}$/),
      expect.stringMatching(/add to users: "etl": \{\}$/),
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

test("a review says that removing a Plan stops backups, and misses nothing in its estimate", () => {
  const before = version("Plan", {});
  const { risks, warnings } = review(STACK, [{ key: "Plan/x", action: "destroy", before }]);
  expect(risks).toEqual([
    { risk: "disrupts", object: "Plan/x", message: expect.stringContaining("backups stop"), refused: false },
  ]);
  expect(warnings).toEqual([]);
});

describe("the safety net", () => {
  const risk = (object: string, name = "destroys") => ({ risk: name, object, message: "", refused: false });
  const report = (parts: object): any => ({ risks: [], changes: [], drift: [], warnings: [], ...parts });
  const known = new Map([["Postgres/db", { name: "b1", takenAt: hoursAgo(7) }]]);
  const nets = (parts: object, backups: any, subjects: any[] = []) =>
    withSafetyNets(report(parts), subjects, backups, NOW).risks.map(({ backup }) => backup?.message);

  test("stands beside each risk that destroys, and no other", () => {
    const risks = [risk("Postgres/db"), risk("MariaDB/db"), risk("Kafka/bus"), risk("Postgres/db", "disrupts")];
    expect(nets({ risks }, known)).toEqual([
      "the newest good one is 7 hours old",
      "none",
      "none; the platform has no driver for Kafka",
      undefined,
    ]);
    expect(nets({ risks: [risks[0]] }, "forbidden")).toEqual(["unknown; this identity cannot read backups"]);
    expect(nets({ risks: [risk("Namespace/shop")], cluster: { name: "main" } }, known)).toEqual([
      expect.stringContaining("inside a cluster"),
    ]);
  });

  test("does not deny the backups that an object takes by its own settings", () => {
    const live = liveObject("MariaDB/db", { backup: { enabled: true, schedule: "0 2 * * *" } });
    expect(nets({ risks: [risk("MariaDB/db")] }, known, [{ key: "MariaDB/db", live }])).toEqual([
      expect.stringContaining("its own backup settings"),
    ]);
  });

  test("warns of a new Postgres whose name has an archive", () => {
    const changes = ["Postgres/db", "Postgres/fresh"].map((object) => ({ object, action: "create" }));
    expect(withSafetyNets(report({ changes }), [], known, NOW).warnings).toEqual([
      expect.stringMatching(/^Postgres\/db has backups from an earlier Postgres of that name/),
    ]);
  });
});
