import fs from "node:fs";
import path from "node:path";
import type { Report } from "../../core/review/report";
import { Project } from "../support/project";
import { eventually, newTenant, succeed } from "../support/sandbox";
import { deployment } from "../support/workloads";

// One app with a database, and a workload stack that binds it. Each test goes on from the one before.

let project: Project;
let env: NodeJS.ProcessEnv;

const cli = (line: string) => project.cli(line.split(" "), { env });

/** The password in each Secret that copies it, and how often the pods have been started. */
async function inCluster() {
  const { tenant } = project;
  const get = ["--kubeconfig", await tenant.clusterKubeconfig("main"), "get", "--namespace=default", "--output=json"];
  const { items } = JSON.parse(
    await succeed(tenant.run("kubectl", [...get, "secret/db", "secret/copy", "deploy/api"])),
  );
  return items.map(({ data, metadata }: any) => (data ? atob(data.password) : metadata.generation));
}

beforeAll(async () => {
  const tenant = await newTenant();
  env = { HOME: tenant.directory, TF_VAR_devspace_token: await tenant.token(), TF_VAR_password: "first-hunter2" };
  project = new Project(tenant).write(`
    const prod = new lib.TenantStack(app, "prod", props);
    const users = { api: { password: lib.Secret.variable("password") }, other: {} };
    const db = new lib.Postgres(prod, "db", { version: "v17", users });
    const apps = new lib.WorkloadStack(app, "apps", { cluster: new lib.Kubernetes(prod, "main") });
    apps.bind(db, { namespace: "default", name: "other", user: "other" });
    const api = ${JSON.stringify(deployment("api"))};
    api.spec.template.metadata.annotations = { sum: apps.bind(db, { namespace: "default", name: "db", user: "api" }).checksum };
    const stringData = { password: apps.tenantSecret(db.credentialsSecret, "api") };
    const copy = { apiVersion: "v1", kind: "Secret", metadata: { name: "copy" }, stringData };
    new lib.Manifests(apps, "api", { namespace: "default", objects: [api, copy] });`);
  await succeed(cli("deploy prod apps --auto-approve"));
});

test("a new password is one change: reviewed together, and deployed with those digests or not at all", async () => {
  env.TF_VAR_password = "second-hunter2";
  const { stacks } = JSON.parse(await succeed(cli("diff apps prod --format=json")));
  const [prod, apps]: Report[] = stacks;
  expect(prod.risks).toEqual([
    {
      ...{ risk: "disrupts", object: "Postgres/db", path: "spec.users.api.password", refused: false },
      message: expect.stringContaining(
        "breaks the bindings default/db of apps and postgres-db-credentials/api of apps",
      ),
      bindings: ["default/db", "postgres-db-credentials/api"].map((name) => ({ stack: "apps", name })),
    },
  ]);
  expect(apps.changes.map(({ object }) => object)).toEqual([
    "Deployment/default/api",
    "Secret/default/copy",
    "Secret/default/db",
  ]);

  expect((await cli(`deploy prod apps --auto-approve --expect ${prod.digest}`)).code).toBe(1);
  expect((await project.tenant.get("Postgres", "db")).spec.users.api.password).toBe("first-hunter2");

  // CI takes both under one approval, with the same digests.
  const digests = `${prod.digest},${apps.digest}`;
  expect(await succeed(cli("ci review prod"))).toMatch(/^prod .*^apps .*3 to update/ms);
  expect(fs.readFileSync(path.join(project.directory, "devspace-reviews/digest.env"), "utf8")).toContain(
    `=${digests}\n`,
  );
  await succeed(cli(`ci deploy prod --expect ${digests}`));
  expect(await inCluster()).toEqual(["second-hunter2", "second-hunter2", 2]);
  expect((await cli("status apps --exit-code")).code).toBe(0);
});

test("a binding that is left stale fails status and the drift check", async () => {
  await project.tenant.api.merge(`/apis/apps.cozystack.io/v1alpha1/namespaces/${project.tenant.name}/postgreses/db`, {
    spec: { users: { api: { password: "third-hunter2" } } },
  });
  await eventually(async () => (await project.tenant.secret("postgres-db-credentials"))?.api === "third-hunter2");
  const status = await cli("status apps --exit-code");
  expect([status.code, status.stdout.match(/^\S+(?= .*is stale)/gm)]).toEqual([
    2,
    ["Secret/default/db", "Secret/default/copy"],
  ]);
  expect(await cli("ci drift apps")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("Secret/default/db is stale"),
  });
});
