import { BACKUPS_API_VERSION, backupsPath } from "../../core/platform/backups/api";
import { interrupt, list, query } from "../support/backup-api";
import { type Deployment, newDeployment } from "../support/deployment";
import { proxyApplications } from "../support/group-outage";
import { cli } from "../support/review";
import { eventually, succeed, type Tenant } from "../support/sandbox";
import { applyAndSettle } from "../support/services";
import { onTerminal } from "../support/terminal";

// What `restore` does before it overwrites anything. The objects are made by hand, which spares a deploy.

let deployment: Deployment;
let tenant: Tenant;
let outage: { isDown: boolean };

beforeAll(async () => {
  deployment = await newDeployment();
  tenant = deployment.tenant;
  outage = await proxyApplications(tenant);
  deployment.synth(() => undefined);
});

const run = (command: string, ...args: string[]) => cli(deployment, [command, "test", ...args]);
const restoring = (source: string, target: string, ...flags: string[]) => [
  ...["restore", "test", source, "--into", target, "--confirm", target],
  ...(flags.includes("--at") ? flags : ["--latest", ...flags]),
];
const restore = (...args: Parameters<typeof restoring>) => cli(deployment, restoring(...args));
const restoresInto = async (name: string) =>
  (await list(tenant, "restorejobs")).filter(({ spec }) => spec.targetApplicationRef.name === name);
const refusal = (text: string) => ({ code: 1, stdout: "", stderr: expect.stringContaining(text) });

async function createAndBackUp(kind: string, name: string, spec: object) {
  await applyAndSettle(tenant, kind, name, spec);
  await succeed(run("backup", `${kind}/${name}`));
}

describe("a Postgres", () => {
  const SPEC = {
    version: "v17",
    size: "100Gi",
    users: { web: {} },
    databases: { shop: { roles: { admin: ["web"] } } },
  };
  const rows = (name: string) => query(deployment, name, "shop", "TABLE orders");

  beforeAll(async () => {
    await applyAndSettle(tenant, "Postgres", "db", SPEC);
    await query(deployment, "db", "shop", "CREATE TABLE orders AS VALUES ('old')");
    await succeed(run("backup", "Postgres/db"));
  });

  test.each([
    ["older", { version: "v14", size: "100Gi" }, 'has the version "v14" and the backup "v17"'],
    ["smaller", { version: "v17", size: "1Gi" }, 'has the size "1Gi" and the source had "100Gi"'],
  ])("is not restored into one that is %s", async (name, spec, problem) => {
    await succeed(tenant.apply("Postgres", name, spec));
    expect(await restore("Postgres/db", `Postgres/${name}`)).toMatchObject(refusal(problem));
    expect(await restoresInto(name)).toEqual([]);
  });

  test("with an archive of its own is not restored in place, where it would never come back", async () => {
    const backup = { enabled: true, destinationPath: "s3://own/", s3CredentialsSecret: { name: "keys" } };
    await createAndBackUp("Postgres", "own", { ...SPEC, backup });
    expect(await restore("Postgres/own", "Postgres/own")).toMatchObject(refusal("and an archive of its own"));

    const { metadata } = (await list(tenant, "backups")).find((one) => one.metadata.name.startsWith("own-manual"));
    const job = { apiVersion: BACKUPS_API_VERSION, kind: "RestoreJob", metadata: { name: "by-hand" } };
    const spec = { backupRef: { name: metadata.name }, targetApplicationRef: { kind: "Postgres", name: "own" } };
    await tenant.api.send("POST", backupsPath("restorejobs", tenant.name), { ...job, spec });
    await eventually(async () => JSON.stringify(await restoresInto("own")).includes("Expected empty archive"));
  });

  test("loses nothing if restore is killed at any of its steps", async () => {
    const kill = async (step: string, ...args: Parameters<typeof restoring>) =>
      expect((await interrupt(deployment, restoring(...args), step, "SIGKILL")).code).toBe(137);
    const untilRestored = (name: string) =>
      eventually(async () => (await restoresInto(name))[0]?.status?.phase === "Succeeded");
    const at = ["--at", new Date().toISOString()];
    await query(deployment, "db", "shop", "INSERT INTO orders VALUES ('new')");

    // A copy that is left empty takes the restore when the command is run again.
    await kill("Creating Postgres/copy", "Postgres/db", "Postgres/copy", "--create", ...at);
    if (!(await tenant.get("Postgres", "copy")))
      await succeed(tenant.apply("Postgres", "copy", { ...SPEC, users: {}, databases: {} }));
    await kill("BackupJob copy-warm-up", "Postgres/db", "Postgres/copy", ...at);
    expect(await rows("copy")).toBe("old\n");

    await kill("BackupJob db-pre-restore", "Postgres/db", "Postgres/db", ...at);
    expect([await restoresInto("db"), await rows("db")]).toEqual([[], "old\nnew\n"]);

    await kill("RestoreJob db-restore", "Postgres/db", "Postgres/db", ...at);
    await untilRestored("db");
    expect(await rows("db")).toBe("old\n");

    // What that restore has overwritten is in the backup before it.
    await kill("RestoreJob undone-restore", "Postgres/db", "Postgres/undone", "--create");
    await untilRestored("undone");
    expect(await rows("undone")).toBe("old\nnew\n");
  });
});

describe("a machine", () => {
  const KEY = "VMInstance/vm";
  const profile = async () => (await tenant.get("VMInstance", "vm")).spec.instanceType;

  beforeAll(async () => {
    await createAndBackUp("VMInstance", "vm", { instanceType: "u1.small" });
    await applyAndSettle(tenant, "VMInstance", "vm", { instanceType: "u1.large" });
  });

  test("is not taken for deleted during an outage, and not restored without the right or its name", async () => {
    outage.isDown = true;
    const duringOutage = await restore(KEY, KEY).finally(() => (outage.isDown = false));
    expect(duringOutage).toMatchObject({ code: 1, stderr: expect.not.stringContaining("does not exist") });
    expect(await cli(deployment, restoring(KEY, KEY), { user: "view" })).toMatchObject(refusal("may not create"));
    expect(await restore(KEY, KEY, "--confirm", "VMInstance/other")).toMatchObject(refusal(`is not ${KEY}`));
    expect([await restoresInto("vm"), await profile()]).toEqual([[], "u1.large"]);
  });

  test("that is not ready is backed up first, and stays as it is if that backup hangs", async () => {
    await tenant.setFaults("VMInstance", "vm", { fail: "upgrade failed" });
    await applyAndSettle(tenant, "VMInstance", "vm", { instanceType: "u1.xlarge" });
    await tenant.ready("VMInstance", "vm", "False");
    await tenant.setFaults("BackupJob", "vm", { slow: Infinity });
    const { stderr } = await restore(KEY, KEY, "--timeout=1s");
    expect(stderr).toMatch(/has not ended after 1s[^]*Nothing was restored.*--skip-backup/);
    expect([await restoresInto("vm"), await profile()]).toEqual([[], "u1.xlarge"]);

    const at = (await list(tenant, "backups")).find(({ spec }) => spec.applicationRef.name === "vm").spec.takenAt;
    await tenant.liftFaults("BackupJob", "vm");
    const result = JSON.parse(await succeed(restore(KEY, KEY, "--at", at, "--format=json")));
    expect([result.backupBefore, await profile()]).toEqual([expect.stringMatching(/^vm-pre-restore-/), "u1.small"]);
  });

  test("that appears while the question is open is not overwritten", async () => {
    await createAndBackUp("VMDisk", "data", { storage: "7Gi" });
    await succeed(tenant.kubectl(["delete", "vmdisk", "data"]));
    await tenant.gone("VMDisk", "data");
    const terminal = onTerminal(deployment, ["restore", "test", "VMDisk/data", "--into", "VMDisk/data", "--latest"]);
    await terminal.shows("Type VMDisk/data to overwrite it:");
    await succeed(tenant.apply("VMDisk", "data", { storage: "9Gi" }));
    terminal.type("VMDisk/data\n");
    expect(await terminal.ended).toMatchObject({
      code: 1,
      screen: expect.stringContaining("has changed in the meantime"),
    });
    expect(await restoresInto("data")).toEqual([]);
  });
});

test.each([
  ["MariaDB", "maria", {}],
  ["ClickHouse", "clicks", { backup: { enabled: true } }],
])("a %s is restored in place only with --skip-backup", async (kind, name, spec) => {
  const key = `${kind}/${name}`;
  await createAndBackUp(kind, name, spec);
  expect(await restore(key, key)).toMatchObject(refusal(`${key} cannot be backed up first`));
  expect(await restoresInto(name)).toEqual([]);
  await succeed(restore(key, key, "--skip-backup"));
  expect(await restoresInto(name)).toMatchObject([{ status: { phase: "Succeeded" } }]);
});

test.each([
  ["MariaDB", { version: "v10.11", size: "30Gi", users: { web: { maxUserConnections: 5 } } }],
  ["FoundationDB", { storage: { size: "30Gi" } }],
])("--create makes a %s like its source", async (kind, spec) => {
  const [source, copy] = ["source", "copy"].map((role) => `${kind.toLowerCase()}-${role}`);
  await createAndBackUp(kind, source, spec);
  const printed = await succeed(restore(`${kind}/${source}`, `${kind}/${copy}`, "--create"));
  expect(printed).toContain(`new ${kind}(this, "${copy}", {`);
  expect((await tenant.get(kind, copy)).spec).toMatchObject(spec);
  expect(await restoresInto(copy)).toMatchObject([{ status: { phase: "Succeeded" } }]);
});
