import { renderMarkdown } from "../../cli/lib/report/markdown";
import { BACKUP_ROLES, BACKUPS_API_VERSION, backupsPath, type BackupResources } from "../../core/platform/backups/api";
import { OPERATOR_CLASS } from "../../core/contract/sandbox-settings";
import { list, SCHEDULE } from "../support/backup-api";
import { Deployment } from "../support/deployment";
import { cli, report } from "../support/review";
import { eventually, newTenant, startSandbox, succeed, type Tenant, type TenantRunOptions } from "../support/sandbox";
import { onTerminal } from "../support/terminal";
import { BackupPlan, Postgres, Secret, type TenantStackProps } from "../../constructs";

const PASSWORD = "correct-horse-battery";

const ENDING = `
  databases: { app: { roles: { admin: ["api"] } }, logs: { roles: { admin: ["api"] } } },
  users: { api: {} },
  bootstrap: { enabled: false },`;

let newest: Awaited<ReturnType<typeof startSandbox>>;
beforeAll(async () => void (newest = await startSandbox({ platform: "1.6" })));
afterAll(() => newest.stop());

function create(tenant: Tenant, kind: string, name: string, spec: object) {
  const path = backupsPath(`${kind.toLowerCase()}s` as keyof BackupResources, tenant.name);
  return tenant.api.send("POST", path, { apiVersion: BACKUPS_API_VERSION, kind, metadata: { name }, spec });
}

/** The status of a job, once it meets the condition. */
function statusOf(
  tenant: Tenant,
  plural: keyof BackupResources,
  name: string,
  until = (status: any) => status.completedAt,
) {
  return eventually(async () => {
    const { status } = (await list(tenant, plural)).find(({ metadata }) => metadata.name === name) ?? {};
    return status && until(status) ? status : undefined;
  });
}

/** A stack with a Postgres, its Plan, and an empty Postgres to restore into. */
class Shop {
  readonly deployment: Deployment;

  constructor(
    readonly tenant: Tenant,
    private readonly platform: "1.4" | "1.6",
  ) {
    this.deployment = new Deployment(tenant);
    this.deployment.env = { TF_VAR_password: PASSWORD };
  }

  synth(code: { databases: string[]; db?: object; plan?: object | false }, props: Partial<TenantStackProps> = {}) {
    const { platform } = this;
    return this.deployment.synth(
      (stack) => {
        const databases = Object.fromEntries(code.databases.map((name) => [name, { roles: { admin: ["api"] } }]));
        const users = { api: { password: Secret.variable("password") } };
        const of = new Postgres(stack, "db", { version: "v17", users, databases, ...code.db });
        new Postgres(stack, "copy", { version: "v17", waitForReady: false });
        const backupClass = platform === "1.4" ? OPERATOR_CLASS : undefined;
        if (code.plan !== false)
          new BackupPlan(stack, "nightly", { of, schedule: SCHEDULE, backupClass, ...code.plan });
      },
      { platform, ...props },
    );
  }

  cli(command: string, args: string[], options?: TenantRunOptions) {
    return cli(this.deployment, [command, "test", ...args], options);
  }

  review(env = {}) {
    return report(this.deployment, [], { env });
  }

  async databasesOf(name: string) {
    return Object.keys((await this.tenant.get("Postgres", name)).spec.databases).sort();
  }
}

test("a dropped database comes back into a declared Postgres and in place, and the next deploys keep it", async () => {
  const shop = new Shop(await newest.newTenant(), "1.6");
  const { tenant, deployment } = shop;
  await shop.synth({ databases: ["app", "logs"] }).deploy();
  expect((await list(tenant, "plans"))[0].spec.applicationRef).toEqual({
    apiGroup: "apps.cozystack.io",
    kind: "Postgres",
    name: "db",
  });

  const taken = await shop.cli("backup", ["Postgres/db", "--format=json"]);
  expect(taken).toMatchObject({
    code: 0,
    stderr: expect.stringContaining("Postgres/db is backed up twice"),
  });
  const { backup: name } = JSON.parse(taken.stdout);
  const listed = await succeed(shop.cli("backups", []));
  expect(listed).toMatch(new RegExp(`Postgres/db\n  Plan/nightly .*\n.*\n  ${name} .* under a minute +- +Ready`));
  expect(JSON.stringify(await list(tenant, "backups"))).toContain(PASSWORD);
  const at = new Date().toISOString();

  const allowDestroy = ["Postgres/db/databases/logs", "Postgres/db/last-backup/skip"];
  await shop.synth({ databases: ["app"] }, { allowDestroy }).deploy();
  expect(await shop.databasesOf("db")).toEqual(["app"]);

  const into = (target: string, ...flags: string[]) => shop.cli("restore", ["Postgres/db", "--into", target, ...flags]);
  const timeless = await into("Postgres/db", "--confirm", "Postgres/db");
  const unconfirmed = await into("Postgres/db", "--at", at);
  expect(timeless).toMatchObject({ code: 1, stderr: expect.stringContaining("say which data to restore") });
  expect(unconfirmed).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/loses its volumes[^]*add --confirm Postgres\/db/),
  });
  expect([(await list(tenant, "restorejobs")).length, (await list(tenant, "backupjobs")).length]).toEqual([0, 2]);

  const copied = await into("Postgres/copy", "--at", at, "--confirm", "Postgres/copy");
  expect(copied).toMatchObject({ code: 0, stdout: expect.stringContaining(ENDING) });
  expect([await shop.databasesOf("copy"), await shop.databasesOf("db")]).toEqual([["app", "logs"], ["app"]]);

  const inPlace = await into("Postgres/db", "--at", at, "--confirm", "Postgres/db", "--format=json");
  expect(JSON.parse(inPlace.stdout)).toMatchObject({
    backup: name,
    backupBefore: expect.stringMatching(/^db-pre-restore-/),
    backupAfter: expect.stringMatching(/^db-post-restore-/),
  });
  expect(Date.parse((await tenant.get("Postgres", "db")).spec.bootstrap.recoveryTime)).toBe(Date.parse(at));
  expect(JSON.stringify([listed, copied, inPlace])).not.toContain(PASSWORD);

  // The key that dropped the database is still in the code, and another field changes.
  await shop.synth({ databases: ["app"], db: { replicas: 3 } }, { allowDestroy }).deploy();
  expect([await shop.databasesOf("copy"), await shop.databasesOf("db")]).toEqual([
    ["app", "logs"],
    ["app", "logs"],
  ]);

  const ended = { replicas: 3, bootstrap: { enabled: false } };
  const refused = await shop.synth({ databases: ["app"], db: ended }).plan();
  expect(refused).toMatchObject({
    code: 1,
    text: expect.stringContaining('Add to databases: "logs": {"roles":{"admin":["api"]}}'),
  });

  // The Plan leaves too, and its backups stay.
  await shop.synth({ databases: ["app", "logs"], db: ended, plan: false }).deploy();
  expect((await tenant.get("Postgres", "db")).spec.bootstrap.enabled).toBe(false);
  expect(await shop.databasesOf("db")).toEqual(["app", "logs"]);
  expect([(await list(tenant, "plans")).length, (await list(tenant, "backups")).length]).toEqual([0, 7]);
  expect((await shop.review()).drift.map(({ object }) => object)).toEqual(["Postgres/copy"]);
  expect(await succeed(deployment.run(["state", "list"]))).not.toMatch(/job/);
}, 300_000);

test("rights, classes and a running restore are checked first, and a review shows the safety net", async () => {
  const shop = new Shop(await newTenant(), "1.4");
  const { tenant } = shop;
  const ci = { TF_VAR_devspace_token: await tenant.token() };
  await shop.synth({ databases: ["app", "logs"], plan: false }).deploy({ env: ci });
  await succeed(shop.cli("backup", ["Postgres/db"]));

  const withPlan = shop.synth({ databases: ["app"], plan: { backupClass: "cozy-default" } });
  const binding = `RoleBindings in ${tenant.name} that give it the ClusterRoles ${BACKUP_ROLES.view} and ${BACKUP_ROLES.admin}`;
  expect(await withPlan.plan({ env: ci })).toMatchObject({ code: 1, text: expect.stringContaining(binding) });
  const [asCi, asAdmin] = [await shop.review(ci), await shop.review()];
  expect(asCi.risks).toEqual(
    expect.arrayContaining([
      expect.objectContaining({
        risk: "destroys",
        backup: { state: "unknown", takenFirst: true, message: "a new one is taken first" },
      }),
      expect.objectContaining({ object: "Plan/nightly", refused: true, message: expect.stringContaining(binding) }),
    ]),
  );
  expect(renderMarkdown([asAdmin])).toContain(
    "is deleted with its data (backup: a new one is taken first; the newest good one is under a minute old)",
  );
  expect(asAdmin.risks.at(-1)?.message).toBe(
    `the BackupClass "cozy-default" does not exist; set backupClass to "${OPERATOR_CLASS}"`,
  );

  await tenant.setFaults("RestoreJob", "db", { slow: Infinity });
  const unchanged = shop.synth({ databases: ["app", "logs"], plan: false });
  const flags = ["Postgres/db", "--into", "Postgres/db", "--latest", "--confirm", "Postgres/db"];
  const restoring = shop.cli("restore", flags);
  await eventually(async () => (await list(tenant, "restorejobs")).length > 0);
  expect(await unchanged.plan()).toMatchObject({
    code: 1,
    text: expect.stringContaining("Postgres/db: is being restored Try again once `kubectl"),
  });
  expect(await unchanged.plan({ env: ci })).toMatchObject({
    code: 1,
    text: expect.stringContaining("at the latest after"),
  });
  const isRefused = { code: 1, text: expect.stringContaining("Postgres/db: is being restored") };
  const unprotected = { protect: false, platform: "1.4" } as const;
  shop.synth({ databases: ["app", "logs"], plan: false }, unprotected);
  expect(await shop.deployment.run(["destroy", "-auto-approve"])).toMatchObject(isRefused);
  expect(await shop.deployment.synth(() => undefined, unprotected).apply()).toMatchObject(isRefused);
  await tenant.setFaults("RestoreJob", "db", { fail: "no such WAL" });
  expect(await restoring).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/failed: no such WAL\n.*is in the backup db-pre-restore-/),
  });
  expect((await tenant.get("Postgres", "db")).metadata.annotations).not.toHaveProperty([
    "cdktf-devspace/restoring-until",
  ]);
}, 300_000);

test("a deleted disk comes back once its name is typed, and a Plan made by hand is imported", async () => {
  const shop = new Shop(await newTenant(), "1.4");
  const { tenant } = shop;
  shop.synth({ databases: [], plan: false });
  await succeed(tenant.apply("VMDisk", "data", { storage: "7Gi" }));
  const applicationRef = { kind: "VMDisk", name: "data" };
  await create(tenant, "Plan", "disk", {
    applicationRef,
    backupClassName: OPERATOR_CLASS,
    schedule: { cron: SCHEDULE },
  });
  await succeed(shop.cli("backup", ["VMDisk/data"]));
  await succeed(tenant.kubectl(["delete", "vmdisk", "data"]));
  await tenant.gone("VMDisk", "data");

  const terminal = onTerminal(shop.deployment, ["restore", "test", "VMDisk/data", "--into", "VMDisk/data", "--latest"]);
  await terminal.shows("Type VMDisk/data to overwrite it:");
  terminal.type("VMDisk/data\n");
  expect(await terminal.ended).toMatchObject({
    code: 0,
    screen: expect.stringContaining("VMDisk/data does not exist, and is made"),
  });
  expect((await tenant.get("VMDisk", "data")).spec.storage).toBe("7Gi");
  expect(await succeed(shop.cli("import", []))).toMatch(/new BackupPlan\(stack, "disk", \{\s+of: data,/);
});

test("the sandbox's controllers are as harsh as the platform's", async () => {
  const tenant = await newTenant();
  await succeed(tenant.apply("Postgres", "db", { databases: { app: {} } }));
  const applicationRef = { kind: "Postgres", name: "db" };
  const job = { applicationRef, backupClassName: OPERATOR_CLASS };
  await create(tenant, "BackupJob", "classless", { applicationRef, backupClassName: "cozy-default" });
  await create(tenant, "BackupJob", "orphan", { ...job, applicationRef: { kind: "Postgres", name: "gone" } });
  await create(tenant, "Plan", "broken", { ...job, schedule: { cron: "0 0 3 * * *" } });
  await create(tenant, "Plan", "often", { ...job, schedule: { cron: "* * * * *" } });

  const { metadata, spec } = await eventually(async () => (await list(tenant, "backups"))[0]);
  expect([metadata.name, spec.planRef]).toEqual([expect.stringMatching(/^often-\d{8}$/), { name: "often" }]);
  expect((await statusOf(tenant, "backupjobs", "orphan")).phase).toBe("Failed");
  expect(await statusOf(tenant, "backupjobs", "classless", () => true)).toEqual({
    conditions: [expect.objectContaining({ reason: "BackupClassNotFound" })],
  });
  expect((await list(tenant, "plans")).map(({ status }) => status)).toEqual([undefined, undefined]);

  // The spec is rewritten before anyone looks at the time, and the job fails only at its timeout.
  const backupRef = { name: metadata.name };
  const recoveryTime = "2001-01-01T00:00:00Z";
  await create(tenant, "RestoreJob", "early", { backupRef, options: { recoveryTime, restoreTimeoutSeconds: 1 } });
  expect(await statusOf(tenant, "restorejobs", "early")).toMatchObject({
    phase: "Failed",
    message: expect.stringContaining("did not become healthy within 1s"),
  });
  await create(tenant, "RestoreJob", "second", { backupRef });
  expect((await statusOf(tenant, "restorejobs", "second")).phase).toBe("Succeeded");
  expect((await tenant.get("Postgres", "db")).spec.bootstrap).toMatchObject({ enabled: true, recoveryTime });
});
