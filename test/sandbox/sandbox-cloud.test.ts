import { GetBucketVersioningCommand, HeadObjectCommand, PutObjectCommand } from "@aws-sdk/client-s3";
import { setTimeout as sleep } from "node:timers/promises";
import { type User, USERS } from "../../sandbox/users";
import { eventually, newTenant, succeed, type Tenant } from "../support/sandbox";

let tenant: Tenant;
beforeAll(async () => {
  tenant = await newTenant();
});

/** Long enough for the controller to have acted, were it going to. */
const moment = () => sleep(400);
const readyOf = async (name: string) =>
  (await tenant.get("Postgres", name)).status?.conditions?.find(({ type }: any) => type === "Ready");

test("each user signs in with their role, a service account only to its own tenant, and the audit log names them", async () => {
  const other = await newTenant();
  const mayCreate = async (user: User) => (await tenant.apply("Redis", `by-${user}`, {}, { user })).code === 0;
  for (const user of USERS) expect([user, await mayCreate(user)]).toEqual([user, user.endsWith("admin")]);

  const token = ["--token", await tenant.token()];
  await succeed(tenant.kubectl(["get", "postgreses", ...token]));
  expect((await other.kubectl(["get", "postgreses", ...token])).stderr).toContain("Forbidden");
  expect(new Set(tenant.audit().map(({ user }) => user.username))).toEqual(
    new Set(["view", "use", "admin", "super-admin", "outsider", `system:serviceaccount:${tenant.name}:${tenant.name}`]),
  );
});

test("a new spec makes a revision, and passwords outlast it", async () => {
  await succeed(tenant.apply("Postgres", "db", { users: { app: {}, old: { password: "given" } } }));
  const installed = await tenant.ready("Postgres", "db");
  expect(installed.message).toContain(`install succeeded for release ${tenant.name}/postgres-db.v1 `);
  const passwords = await tenant.secret("postgres-db-credentials");
  expect(passwords).toEqual({ app: expect.stringMatching(/^\w{16}$/), old: "given" });

  await succeed(tenant.apply("Postgres", "db", { users: { app: {}, old: {}, added: {} } }));
  await eventually(async () => (await readyOf("db")).reason === "UpgradeSucceeded");
  expect((await readyOf("db")).message).toContain("postgres-db.v2 ");
  expect(await tenant.secret("postgres-db-credentials")).toEqual({ ...passwords, added: expect.any(String) });

  await succeed(tenant.kubectl(["delete", "postgres", "db"]));
  await tenant.gone("Postgres", "db");
  expect(await tenant.secret("postgres-db-credentials")).toBeUndefined();
});

test("faults hold an object at each stage until they are lifted", async () => {
  const setFaults = (faults: Parameters<Tenant["setFaults"]>[2]) => tenant.setFaults("Postgres", "faulty", faults);
  await setFaults({ slow: Infinity });
  await succeed(tenant.apply("Postgres", "faulty", { users: { app: {} } }));
  await tenant.ready("Postgres", "faulty", "Unknown");
  await moment();
  expect((await readyOf("faulty")).reason).toBe("Progressing");

  await setFaults({ fail: "no such storage class" });
  expect((await tenant.ready("Postgres", "faulty", "False")).message).toMatch(
    /install failed .*: no such storage class$/,
  );

  await setFaults({ slowSecrets: Infinity });
  const installed = await tenant.ready("Postgres", "faulty");
  expect(await tenant.secret("postgres-faulty-credentials")).toBeUndefined();

  await setFaults({ stale: Infinity, refuse: "not today" });
  await eventually(() => tenant.secret("postgres-faulty-credentials"));
  expect((await tenant.apply("Postgres", "faulty", { size: "2Gi" })).stderr).toContain("not today");
  await succeed(tenant.apply("Postgres", "bystander", {}));

  await setFaults({ stale: Infinity });
  await succeed(tenant.apply("Postgres", "faulty", { size: "2Gi" }));
  await moment();
  expect(await readyOf("faulty")).toEqual(installed);

  await setFaults({ slowDelete: Infinity });
  await eventually(async () => (await readyOf("faulty")).message.includes(".v2 "));
  await succeed(tenant.kubectl(["delete", "postgres", "faulty", "--wait=false"]));
  await moment();
  expect((await tenant.get("Postgres", "faulty")).metadata.deletionTimestamp).toBeDefined();

  await tenant.liftFaults("Postgres", "faulty");
  await tenant.gone("Postgres", "faulty");
});

test("a slow probe cannot take the API out of service", async () => {
  const status = "/apis/apiregistration.k8s.io/v1/apiservices/v1alpha1.apps.cozystack.io/status";
  const conditions = [{ type: "Available", status: "False" }];
  await expect(tenant.api.merge(status, { status: { conditions } })).rejects.toThrow("sandbox-availability");
});

test("the state store encrypts and keeps versions", async () => {
  const s3 = tenant.s3();
  const object = { Bucket: tenant.bucket, Key: "probe" };
  await s3.send(new PutObjectCommand({ ...object, Body: "x", ServerSideEncryption: "AES256" }));
  expect((await s3.send(new HeadObjectCommand(object))).ServerSideEncryption).toBe("AES256");
  expect((await s3.send(new GetBucketVersioningCommand({ Bucket: tenant.bucket }))).Status).toBe("Enabled");
});

test("an outage reaches one tenant only, and ends", async () => {
  const unlucky = await newTenant();
  const proxy = await unlucky.proxyApi();
  const probe = ["get", "--raw", "/version"];
  proxy.close();
  expect((await unlucky.kubectl(probe)).stderr).toContain("refused");
  await succeed(tenant.kubectl(probe));

  unlucky.changeSettings({ server: tenant.settings.server });
  const reopened = await unlucky.proxyApi();
  await succeed(unlucky.kubectl(probe));
  reopened.close();
});
