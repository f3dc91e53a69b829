import { join } from "node:path";
import { Fn, TerraformVariable } from "cdktf";
import { TenantObject, type TenantStack } from "../../constructs";
import { API_VERSION } from "../../core/platform/devspace";
import { newDeployment } from "../support/deployment";
import { HARMLESS_EDITS, IMPOSSIBLE_EDITS, LOSING_EDITS, SOURCE } from "../support/judged-edits";
import { Project } from "../support/project";
import { report } from "../support/review";
import { newTenant, succeed, type Tenant } from "../support/sandbox";

// A tenant's admin may not make a Tenant, and a Kubernetes starts two servers. The unit tests have both.
const LOSING = LOSING_EDITS.filter(({ kind }) => kind !== "Tenant" && kind !== "Kubernetes");
const EDITS = [...LOSING, ...IMPOSSIBLE_EDITS, ...HARMLESS_EDITS];
const KEYS = LOSING.map(({ key }) => key).sort();

describe("under plain `cdktf deploy`", () => {
  let tenant: Tenant;
  let project: Project;
  const liveSpecs = () => Promise.all(EDITS.map(async ({ kind, name }) => (await tenant.get(kind, name)).spec));

  /** The app with these edits made, and the other objects as they started. */
  function write(made: readonly object[], allowDestroy: string[] = []) {
    const objects = [
      SOURCE,
      ...EDITS.map((edit) => ({ ...edit, spec: made.includes(edit) ? edit.after : edit.before })),
    ];
    return project.write(`
      const stack = new lib.TenantStack(app, "prod", { ...props, allowDestroy: ${JSON.stringify(allowDestroy)} });
      stack.acknowledge("literal-secret");
      for (const { kind, name, spec } of ${JSON.stringify(objects)}) {
        new lib.TenantObject(stack, name, { kind, spec, waitForReady: false });
      }`);
  }

  const deploy = () => project.cdktf(["deploy", "--auto-approve"]);

  beforeAll(async () => {
    tenant = await newTenant();
    project = new Project(tenant);
    write([]);
    await succeed(deploy());
  });

  test("the plan refuses exactly what diff says that it refuses, and nothing changes", async () => {
    const before = await liveSpecs();
    write(EDITS);
    expect((await deploy()).code).toBe(1);
    expect(await liveSpecs()).toEqual(before);

    // cdktf drops what it has not read 200 ms after Terraform exits, so the long refusal is read from Terraform itself.
    const cwd = join(project.outdir, "stacks", "prod");
    const { stderr: printed } = await tenant.run("terraform", ["plan", "-no-color", "-refresh=false"], { cwd });

    const diff = JSON.parse(await succeed(project.cli(["diff", "prod", "--format=json"])));
    const destroyed = diff.risks.filter(({ risk }) => risk === "destroys");
    expect(destroyed.map(({ key, refused }) => refused && key).sort()).toEqual(KEYS);
    expect(printed).toContain(diff.allowDestroy);

    const impossible = diff.risks.filter(({ risk, refused }) => refused && risk === "blocked");
    const places = impossible.map(({ object, path }) => `${object} ${path}`).sort();
    expect(places).toEqual(IMPOSSIBLE_EDITS.map(({ kind, name, path }) => `${kind}/${name} ${path}`).sort());
    expect([...new Set(printed.match(/(?<=blocked {2})\w+\/\w+ spec\.\S+(?=: )/g))].sort()).toEqual(places);
  });

  test("the keys let the losses through", async () => {
    const made = [...LOSING, ...HARMLESS_EDITS];
    write(made, KEYS);
    await succeed(deploy());
    expect(await liveSpecs()).toMatchObject(EDITS.map((edit) => (made.includes(edit) ? edit.after : edit.before)));
  });
});

test("an edit that comes from a variable is judged too, and does not stand in the way of a destroy", async () => {
  const deployment = await newDeployment();
  const code = (stack: TenantStack) => {
    const version = Fn.lower(new TerraformVariable(stack, "release", { default: "v17" }).stringValue);
    new TenantObject(stack, "db", { kind: "Postgres", spec: { version } });
  };
  await deployment.synth(code, { protect: false }).deploy();

  deployment.env = { TF_VAR_release: "V16" };
  expect(await deployment.apply()).toMatchObject({
    code: 1,
    text: expect.stringContaining("Postgres/db spec.version: a downgrade is not supported; keep v17"),
  });
  expect(await report(deployment)).toMatchObject({ refused: true, risks: [{ path: "spec.version" }] });
  await succeed(deployment.run(["destroy", "-auto-approve"]));
  expect(await deployment.tenant.get("Postgres", "db")).toBeUndefined();
});

test("an object that a resource of the user's own made is not deleted until allowDestroy names it", async () => {
  const deployment = await newDeployment();
  const metadata = { name: "db", namespace: deployment.tenant.name };
  const yaml_body = JSON.stringify({ apiVersion: API_VERSION, kind: "Postgres", metadata, spec: {} });
  await deployment.synth((stack) => stack.addOverride("resource.kubectl_manifest.own", { yaml_body })).deploy();

  const line = 'allowDestroy: ["Postgres/db"]';
  expect(await deployment.synth(() => {}).apply()).toMatchObject({ code: 1, text: expect.stringContaining(line) });
  expect(await report(deployment)).toMatchObject({ allowDestroy: line, risks: [{ risk: "destroys", refused: true }] });
  expect(await deployment.tenant.get("Postgres", "db")).toBeDefined();
  const released = await deployment.synth(() => {}, { allowDestroy: ["Postgres/db"] }).plan();
  expect(released).toMatchObject({ code: 2, text: expect.stringContaining("kubectl_manifest.own will be destroyed") });
});
