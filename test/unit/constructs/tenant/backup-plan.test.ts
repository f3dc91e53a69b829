import { TerraformVariable } from "cdktf";
import {
  BackupPlan,
  ClickHouse,
  FoundationDB,
  Kafka,
  Manifests,
  manifestsOf,
  MariaDB,
  Postgres,
  Secret,
} from "../../../../constructs";
import { importedModule } from "../../../../core/import/module";
import { adoptionsOf } from "../../../../core/import/adoption";
import { checkManifest } from "../../../../core/platform/check/manifest";
import type { Platform } from "../../../../core/platform/releases";
import { liveObject } from "../../../support/backups";
import { errorsOf, newApp, newStack, scratchFile, synthesized, warningsOf } from "../../../support/synth";

const schedule = "0 3 * * *";
const MANIFEST = {
  apiVersion: "backups.cozystack.io/v1alpha1",
  kind: "Plan",
  metadata: { name: "nightly" },
  spec: {
    applicationRef: { apiGroup: "apps.cozystack.io", kind: "Postgres", name: "db" },
    backupClassName: "cozy-default",
    schedule: { type: "cron", cron: schedule },
  },
};

function planned(plan: object = {}, database: object = {}, platform: Platform = "1.6") {
  const stack = newStack({ platform });
  new BackupPlan(stack, "nightly", {
    of: new Postgres(stack, "db", { version: "v17", ...database }),
    schedule,
    ...plan,
  });
  return stack;
}

test("a plan names its object with the group, waits for it, and is not protected", () => {
  const stack = planned();
  expect(manifestsOf(stack).find(({ kind }) => kind === "Plan")).toMatchObject(MANIFEST);
  const { resource, "//": about } = synthesized(stack);
  expect(resource.kubectl_manifest.plan_nightly.depends_on).toContain("data.external.devspace_ready_postgres_db");
  expect(about.devspace.objects.filter(({ isProtected }) => isProtected)).toMatchObject([{ key: "Postgres/db" }]);
  expect(warningsOf(stack)).toEqual([]);
});

const OWN_BUCKET = {
  enabled: true,
  destinationPath: "s3://b/db",
  endpointURL: "https://s3.example.com",
  s3CredentialsSecret: { name: "keys" },
};

test.each([
  [{ schedule: "0 0 3 * * *" }, {}, "1.6", 'schedule: "0 0 3 * * *" has six fields'],
  [{ schedule: undefined }, {}, "1.6", "schedule: is required"],
  [{ name: "n".repeat(48) }, {}, "1.6", "has 48 characters, and past 47"],
  [{ backupClass: "Gold" }, {}, "1.6", 'backupClass: "Gold" is not a name'],
  [{}, { backup: { useSystemBucket: true } }, "1.6", "of: Postgres/db has backup.useSystemBucket"],
  [{}, { backup: OWN_BUCKET }, "1.6", "of: Postgres/db archives to its own backup.destinationPath"],
  [{}, {}, "1.5", "give it backup: { enabled: true }"],
  [{}, {}, "devspace", 'backupClass: is required on platform devspace, which has no class "cozy-default"'],
] as const)("synth refuses %j of %j on %s", (plan, database, platform, message) => {
  expect(errorsOf(planned(plan, database, platform))).toEqual([expect.stringContaining(message)]);
});

test.each([
  [{ name: "n".repeat(47) }, {}, "1.6"],
  [{}, { backup: { enabled: true } }, "1.5"],
  [{ backupClass: "gold" }, { backup: OWN_BUCKET }, "1.4"],
] as const)("%j of %j is all that %s needs", (plan, database, platform) => {
  expect(warningsOf(planned(plan, database, platform))).toEqual([]);
});

test("a likely failure is a warning", () => {
  expect(warningsOf(planned({ backupClass: "gold" }, {}, "1.4"))).toEqual([
    expect.stringContaining('acknowledge("late-wal-archive")'),
  ]);
  expect(warningsOf(planned({ schedule: `CRON_TZ=Europe/Berlin ${schedule}` }))).toEqual([
    expect.stringContaining('acknowledge("schedule-zone")'),
  ]);
});

test("other kinds have needs of their own, also when another stack declares the object", () => {
  const app = newApp();
  const [data, stack] = ["data", "test"].map((id) => newStack({ platform: "1.6" }, app, id));
  new ClickHouse(data, "logs", { users: { reader: { password: Secret.variable("reader") } } });
  new BackupPlan(stack, "a", { of: ClickHouse.existing(stack, "logs"), schedule });
  new BackupPlan(stack, "b", { of: new FoundationDB(stack, "fdb"), schedule });
  new BackupPlan(stack, "c", {
    of: new MariaDB(stack, "maria"),
    schedule: new TerraformVariable(stack, "cron", { type: "string" }).stringValue,
  });
  expect(errorsOf(stack)).toEqual([
    expect.stringContaining("[test/a] of: ClickHouse/logs runs no backup agent"),
    expect.stringContaining('[test/b] backupClass: "cozy-default" does not cover FoundationDB'),
  ]);
});

test("props that would not do what they say are refused at once", () => {
  const app = newApp();
  const stack = newStack({}, app);
  const of = new Postgres(stack, "db");
  // @ts-expect-error Kafka has no driver.
  expect(() => new BackupPlan(stack, "a", { of: new Kafka(stack, "bus"), schedule })).toThrow("pass a ClickHouse,");
  // @ts-expect-error No kind of the API has a retention.
  expect(() => new BackupPlan(stack, "b", { of, schedule, retention: "7d" })).toThrow("retention: unknown field");
  const other = newStack({ tenant: "tenant-other" }, app, "other");
  expect(() => new BackupPlan(other, "c", { of, schedule })).toThrow("Postgres/db is in tenant-acme");
});

test("a policy can require a plan", () => {
  const stack = newStack({
    platform: "1.6",
    policies: [
      {
        id: "backed-up",
        checkStack: ({ objects }) => {
          const planned = objects.flatMap((object) =>
            object.kind === "Plan" ? [object.spec.applicationRef.name] : [],
          );
          return objects.find(({ kind, name }) => kind === "Postgres" && !planned.includes(name))?.key;
        },
      },
    ],
  });
  new BackupPlan(stack, "nightly", { of: new Postgres(stack, "db"), schedule });
  new Postgres(stack, "forgotten");
  expect(errorsOf(stack)).toEqual([expect.stringContaining("Postgres/forgotten")]);
});

test("a Plan in a file is checked and deployed like one in code, and a job is refused", () => {
  const problems = (manifest: object) =>
    checkManifest({ ...MANIFEST, ...manifest }, "1.6").map(({ message }) => message);
  expect(problems({})).toEqual([]);
  expect(problems({ spec: { ...MANIFEST.spec, retention: "7d" } })).toEqual([expect.stringContaining("unknown field")]);
  expect(problems({ spec: { ...MANIFEST.spec, applicationRef: { kind: "Kafka", name: "bus" } } })).toEqual([
    expect.stringContaining("has no backup driver"),
  ]);
  expect(problems({ kind: "PLAN" })).toEqual([expect.stringContaining('did you mean "Plan"?')]);
  expect(problems({ kind: "RestoreJob" })).toEqual([expect.stringContaining("cdktf-devspace restore")]);
  expect(problems({ apiVersion: "upgrade.cattle.io/v1" })).toEqual([
    expect.stringContaining("is an ordinary Kubernetes kind"),
  ]);

  const stack = newStack({ platform: "1.6" });
  new Postgres(stack, "db", { version: "v17", backup: { useSystemBucket: true } });
  new Manifests(stack, "files", { files: [scratchFile("plan.yaml", JSON.stringify(MANIFEST))] });
  expect(errorsOf(stack)).toEqual([expect.stringMatching(/plan.yaml:1.*has backup.useSystemBucket/)]);
});

test("import writes a BackupPlan, with the construct of its object where that is imported too", () => {
  const destination = { tenant: "tenant-acme", platform: "1.6", ids: [], variables: [] } as const;
  const code = (...objects: any[]) =>
    importedModule(adoptionsOf(objects, destination), destination).replace(/\s+/g, " ");
  expect(code(MANIFEST, liveObject("Postgres/db", { version: "v17" }))).toContain(
    'new BackupPlan(stack, "nightly", { of: db, schedule: "0 3 * * *" });',
  );
  expect(code({ ...MANIFEST, spec: { ...MANIFEST.spec, backupClassName: "gold" } })).toContain(
    'of: { kind: "Postgres", name: "db" }, schedule: "0 3 * * *", backupClass: "gold"',
  );
});
