import path from "node:path";
import { readCredentials } from "../../cli/credentials/read";
import { type Deployment, newDeployment } from "../support/deployment";
import { ROOT } from "../support/project";
import { eventually, succeed } from "../support/sandbox";
import { scratchFile } from "../support/synth";
import { inEnvironment, stackOf } from "../support/in-process";
import { cli } from "../support/review";

const PASSWORD = `p@ss/w:rd "$(echo x)" it's 100%`;

let deployment: Deployment;

beforeAll(async () => {
  deployment = (await newDeployment()).synth(() => {});
  const { tenant } = deployment;
  await tenant.setFaults("Redis", "late", { slowSecrets: "forever" });
  const objects: [string, string, object][] = [
    [
      "Postgres",
      "app-db",
      { users: { app: { password: PASSWORD }, made: {} }, databases: { shop: { roles: { admin: ["app"] } } } },
    ],
    ["Harbor", "images", {}],
    ["Kubernetes", "main", {}],
    ["MongoDB", "docs", {}],
    ["Redis", "late", {}],
    ["Redis", "open", { authEnabled: false }],
  ];
  await Promise.all(objects.map(([kind, name, spec]) => succeed(tenant.apply(kind, name, spec))));
  await Promise.all(objects.map(([kind, name]) => tenant.ready(kind, name)));
  await eventually(() => tenant.secret("postgres-app-db-credentials"));
});

const read = (key: string, user = "use") =>
  inEnvironment({ ...deployment.tenant.env, DEVSPACE_SANDBOX_USER: user }, () =>
    readCredentials(stackOf(deployment).description, key),
  );

test("the use role gets lines that a shell reads back exactly, without listing any Secret", async () => {
  const { tenant } = deployment;
  const lines = await succeed(
    cli(deployment, ["credentials", "test", "Postgres/app-db", "--format=env"], { user: "use" }),
  );
  const script = `${lines}\nprintf '%s\\n' "$APP_DB_APP_PASSWORD" "$APP_DB_MADE_PASSWORD" "$APP_DB_APP_SHOP_URI"`;
  const [given, generated, uri] = (await succeed(tenant.run("sh", ["-c", script]))).split("\n");

  expect([given, generated]).toEqual([PASSWORD, (await tenant.secret("postgres-app-db-credentials"))!.made]);
  const { protocol, username, password, host, pathname } = new URL(uri);
  expect([protocol, username, decodeURIComponent(password), host, pathname]).toEqual([
    ...["postgresql:", "app", PASSWORD],
    ...[`postgres-app-db-rw.${tenant.name}.svc.cozy.local:5432`, "/shop"],
  ]);
  const calls = tenant.audit().filter(({ objectRef }) => /secrets$/.test(objectRef.resource));
  expect(calls.map(({ verb, objectRef }) => [verb, objectRef.resource, objectRef.name])).toEqual([
    ["get", "secrets", "postgres-app-db-credentials"],
  ]);
});

test("a Secret that only tenantsecrets serves is decoded once", async () => {
  const { secrets } = await read("harbor/images");
  expect(secrets).toEqual([
    { name: "harbor-images-credentials", values: await deployment.tenant.secret("harbor-images-credentials") },
  ]);
});

test("a cluster's kubeconfig works when it is saved as printed", async () => {
  await deployment.tenant.clusterKubeconfig("main");
  const file = scratchFile(
    "main.yaml",
    await succeed(cli(deployment, ["credentials", "test", "Kubernetes/main"], { user: "use" })),
  );
  const answer = await succeed(
    deployment.tenant.run("kubectl", ["--kubeconfig", file, "auth", "can-i", "create", "deployments"]),
  );
  expect(answer).toBe("yes\n");
});

test.each([
  ["Postgres/app-db", "view", /your role may not read Secrets; .+-use$/],
  ["Postgres/app-db", "outsider", /you have no role in tenant-/],
  ["Redis/late", "use", /has not written the Secret redis-late-auth yet; .+ try again shortly/],
  [
    "MongoDB/docs",
    "use",
    /"password" and "uri" are empty in the Secret mongodb-docs-credentials; .+ change to its spec/,
  ],
  ["Redis/open", "use", /Redis\/open has no credentials/],
  ["Postgres/appdb", "use", /does not exist in .+ did you mean "app-db"/],
  ["Postgress/app-db", "use", /not a known kind; did you mean "Postgres"/],
  ["VMDisk/root", "use", /generates no credentials for a VMDisk/],
  ["Postgres/../x", "use", /write Kind\/name/],
])("%s as %s says why there are none", async (key, user, expected) => {
  await expect(read(key, user)).rejects.toThrow(expected);
});

test("a workload stack's tenantSecret falls back to tenantsecrets, and refuses an empty value", async () => {
  const { tenant, directory: cwd } = deployment;
  const ask = (name: string, key: string) => {
    const input = JSON.stringify({ caData: tenant.settings.caData, name, key });
    return tenant.run(process.execPath, [path.join(ROOT, "dist/hooks/tenant/tenant-secret.js")], {
      cwd,
      input,
      user: "use",
    });
  };
  const [[key, value]] = Object.entries((await tenant.secret("harbor-images-credentials"))!);
  expect(JSON.parse(await succeed(ask("harbor-images-credentials", key)))).toEqual({ value, refusal: "" });
  expect(JSON.parse(await succeed(ask("mongodb-docs-credentials", "password"))).refusal).toMatch(
    /"password" is empty .+ deploy any change to its spec/,
  );
});
