import fs from "node:fs";
import path from "node:path";
import { summaryOf } from "../../cli/lib/report/lines";
import { changesAnything } from "../../core/review/digest";
import type { Report } from "../../core/review/report";
import { Project, ROOT } from "../support/project";
import { releaseDirectory, RELEASES } from "../support/releases";
import { risksOf } from "../support/review";
import { newTenant, succeed } from "../support/sandbox";
import { Dashboard } from "../support/teams";
import { claim, deployment, job, namespace } from "../support/workloads";

const STACKS = ["prod", "apps"];
const DROPPED = {
  prod: ["Kafka/events", "Postgres/db/databases/logs"],
  apps: ["PersistentVolumeClaim/shop/data"],
};

/** An app that uses only what the first release has. `shrunk` takes what `DROPPED` lists out of it. */
function appCode({ shrunk = false, allowDestroy = { prod: [] as string[], apps: [] as string[] } } = {}) {
  const objects = [namespace("shop"), deployment("web"), ...(shrunk ? [] : [claim("data")])];
  return `
    const allowDestroy = ${JSON.stringify(allowDestroy)};
    const prod = new lib.TenantStack(app, "prod", { ...props, allowDestroy: allowDestroy.prod });
    const db = new lib.Postgres(prod, "db", {
      users: { app: {}, admin: { password: lib.Secret.variable("password") } },
      databases: ${JSON.stringify(shrunk ? { shop: {} } : { shop: {}, logs: {} })},
    });
    if (${!shrunk}) new lib.Kafka(prod, "events", { topics: [{ name: "orders", partitions: 3, replicas: 1 }] });
    const cluster = new lib.Kubernetes(prod, "main", { nodeGroups: { md0: { minReplicas: 1, maxReplicas: 2 } } });

    const apps = new lib.WorkloadStack(app, "apps", { cluster, allowDestroy: allowDestroy.apps });
    const stringData = { password: apps.tenantSecret(db.credentialsSecret, "app") };
    const login = { apiVersion: "v1", kind: "Secret", metadata: { name: "login" }, stringData };
    new lib.Manifests(apps, "shop", { namespace: "shop", objects: [...${JSON.stringify(objects)}, login], files: ["job.json"] });`;
}

/** Every path in a JSON value with the type found there, as `changes[].action: string`. */
function shapeOf(value: unknown, at = ""): string[] {
  if (Array.isArray(value)) return [`${at}: list`, ...value.flatMap((item) => shapeOf(item, `${at}[]`))];
  if (value === null || typeof value !== "object") return [`${at}: ${typeof value}`];
  return Object.entries(value).flatMap(([key, inner]) => shapeOf(inner, `${at}.${key}`));
}

for (const commit of RELEASES) {
  const release = releaseDirectory(commit);

  (release ? describe : describe.skip)(`an app that release ${commit} deployed`, () => {
    let project: Project;
    let env: NodeJS.ProcessEnv;
    let released: { uids: Record<string, string>; shapes: string[] };

    const json = async (...args: string[]) =>
      JSON.parse(await succeed(project.cli([...args, "--format=json"], { env })));
    const deploy = () => succeed(project.cdktf(["deploy", ...STACKS, "--auto-approve"], { env }));

    /** Plans the app as it is. Exits with 0 for no changes, 1 for a refusal and 2 for changes. */
    async function plan(stack: string) {
      return terraform(stack, "plan", "-detailed-exitcode");
    }

    async function terraform(stack: string, ...command: string[]) {
      const { tenant, directory, outdir } = project;
      await succeed(tenant.run(process.execPath, ["main.js"], { cwd: directory, env: { CDKTF_OUTDIR: outdir } }));
      const args = [...command, "-no-color", "-input=false"];
      const cwd = path.join(project.outdir, "stacks", stack);
      const { code, stdout, stderr } = await project.tenant.run("terraform", args, { cwd, env });
      return { code, text: stdout + stderr };
    }

    async function uids() {
      const { tenant } = project;
      const output = ["--output", "json"];
      const inCluster = ["--kubeconfig", await tenant.clusterKubeconfig("main"), "--namespace=shop"];
      const lists = await Promise.all([
        succeed(tenant.kubectl(["get", "postgreses,kafkas,kuberneteses", ...output])),
        succeed(tenant.run("kubectl", [...inCluster, "get", "deployments,secrets,pvc,jobs", ...output])),
      ]);
      const items = lists.flatMap((list) => JSON.parse(list).items);
      return Object.fromEntries(items.map(({ kind, metadata }) => [`${kind}/${metadata.name}`, metadata.uid]));
    }

    /** The shape of what the commands print, about an edit that gives each of them something to say. */
    async function shapes() {
      project.write(appCode({ shrunk: true }));
      const printed: Record<string, unknown> = {};
      for (const command of ["diff", "history", "status"]) {
        for (const stack of STACKS) printed[`${command} ${stack}`] = await json(command, stack);
      }
      project.write(appCode());
      return [...new Set(shapeOf(printed))];
    }

    beforeAll(async () => {
      const tenant = await newTenant();
      // The provider keeps its discovery cache in HOME.
      env = { HOME: tenant.directory, TF_VAR_password: "correct-horse" };
      project = new Project(tenant).install(release!).write(appCode());
      // Releases copied a Job's secrets to cdktf.out. That they now stay in the file must not run the Job again.
      const variables = [{ name: "DB_PASSWORD", value: 'é "${a}" \\' }];
      const migrate = job("migrate", { env: variables, args: ["echo ${HOME} %{x} $${y} é\n"] });
      fs.writeFileSync(path.join(project.directory, "job.json"), JSON.stringify(migrate));
      await deploy();
      released = { uids: await uids(), shapes: await shapes() };
      project.install(ROOT);
    }, 600_000);

    test.each(STACKS)("shows the state's upgrade, and no risk or changed field, in %s", async (stack) => {
      const report: Report = await json("diff", stack);
      const { risks, changes, drift } = report;
      expect([report.hasChanges, changesAnything(report), summaryOf(report)]).toEqual([
        true,
        true,
        expect.stringContaining("state to upgrade"),
      ]);
      const changed = changes.filter(({ action, fields }) => action !== "update" || fields.length > 0);
      expect({ risks, changed, drift }).toEqual({ risks: [], changed: [], drift: [] });
    });

    test("is protected during the deploy that upgrades it", async () => {
      project.write(appCode({ shrunk: true }));
      for (const stack of ["prod", "apps"] as const) {
        await terraform(stack, "init");
        const text = expect.stringContaining(`allowDestroy: [${DROPPED[stack].map((key) => `"${key}"`).join(", ")}]`);
        expect(await terraform(stack, "apply", "-auto-approve")).toEqual({ code: 1, text });
        expect(await terraform(stack, "destroy", "-auto-approve")).toMatchObject({ code: 1 });
      }
      project.write(appCode());
      expect(await uids()).toEqual(released.uids);
    });

    test("keeps every object through a deploy, and then plans nothing", async () => {
      await deploy();
      expect(Object.keys(released.uids)).toHaveLength(7);
      expect(await uids()).toEqual(released.uids);
      for (const stack of STACKS) expect(await plan(stack)).toMatchObject({ code: 0 });
      expect(await json("diff", "prod")).toMatchObject({ hasChanges: false });
    });

    test("gets every earlier key from diff, history and status", async () => {
      expect(released.shapes).toContain(".diff prod.risks[].object: string");
      expect(await shapes()).toEqual(expect.arrayContaining(released.shapes));
    });

    test("is still protected, by the same keys", async () => {
      project.write(appCode({ shrunk: true }));
      expect(risksOf(await json("diff", "prod"))).toEqual([
        "destroys Kafka/events",
        "destroys Postgres/db spec.databases",
      ]);
      expect(await plan("prod")).toEqual({ code: 1, text: expect.stringMatching(DROPPED.prod.join("|")) });
      expect(await plan("apps")).toEqual({ code: 1, text: expect.stringContaining(DROPPED.apps[0]) });

      project.write(appCode({ shrunk: true, allowDestroy: DROPPED }));
      await deploy();
      const { "Kafka/events": kafka, "PersistentVolumeClaim/data": volume, ...kept } = released.uids;
      expect([kafka, volume]).toEqual([expect.any(String), expect.any(String)]);
      expect(await uids()).toEqual(kept);
    });
  });
}

const adopting = releaseDirectory("ba9c487");

(adopting ? test : test.skip)(
  "what ba9c487 adopted without adopt is kept from a destroy, before and after the upgrade",
  async () => {
    const tenant = await newTenant();
    await new Dashboard(tenant).create("Postgres", "db", { version: "v17" });
    const app = (props: object) => `
    const stack = new lib.TenantStack(app, "preview", { ...props, protect: false, ...${JSON.stringify(props)} });
    new lib.Postgres(stack, "db", { version: "v17" });`;
    const project = new Project(tenant).install(adopting!).write(app({}));
    const env = { TF_VAR_devspace_token: await tenant.token() };
    const run = (command: string) => project.cdktf([command, "--auto-approve"], { env });
    await succeed(run("deploy"));
    const { uid } = (await tenant.get("Postgres", "db")).metadata;

    project.install(ROOT);
    for (const isUpgraded of [false, true]) {
      if (isUpgraded) await succeed(run("deploy"));
      const { code, stdout, stderr } = await run("destroy");
      expect([code, (stdout + stderr).replace(/[\s│]+/g, " ")]).toEqual([
        1,
        expect.stringContaining("only adopted it"),
      ]);
      expect((await tenant.get("Postgres", "db")).metadata).toMatchObject({ uid });
    }
    project.write(app({ adopt: ["Postgres/db"] }));
    await succeed(run("destroy"));
    expect(await tenant.get("Postgres", "db")).toBeUndefined();
  },
  300_000,
);
