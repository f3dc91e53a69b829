import fs from "node:fs";
import path from "node:path";
import { CONTRACT_FORMAT, STORED_FORMAT } from "../../core/contract/format";
import { Project, ROOT } from "../support/project";
import { newTenant, succeed } from "../support/sandbox";
import { scratchFile } from "../support/synth";

const env = { TF_VAR_password: "correct-horse", TF_VAR_replicas: "3", TF_VAR_auth: "false" };

let project: Project;
let directory: string;

beforeAll(async () => {
  project = new Project(await newTenant());
  directory = path.join(project.outdir, "stacks/prod");
  fs.cpSync(path.join(ROOT, "dist"), path.join(project.directory, "team/dist"), { recursive: true });
  project.write(`
    const { TerraformVariable } = require("cdktf");
    const team = require("./team/dist/constructs");
    if (team.Postgres === lib.Postgres) throw new Error("these are not two copies");
    const prod = new lib.TenantStack(app, "prod", props);
    const db = new team.Postgres(prod, "db", { users: { api: { password: lib.Secret.variable("password") } } });
    const text = (name) => new TerraformVariable(prod, name, { type: "string" }).stringValue;
    const [replicas, authEnabled] = [team.Secret.fromToken(text("replicas")), text("auth")];
    new lib.Redis(prod, "cache", { replicas, authEnabled, dependsOn: [db] });`);
});

test("an app whose constructs come from two copies of the package deploys, with tokens as their fields' types", async () => {
  const output = await succeed(project.cli(["deploy", "prod", "--auto-approve"], { env }));
  expect(output).not.toContain(env.TF_VAR_password);
  const { items } = JSON.parse(await succeed(project.tenant.kubectl(["get", "postgreses,redises", "--output=json"])));
  expect(items.map(({ spec }: any) => spec)).toMatchObject([
    { users: { api: { password: env.TF_VAR_password } } },
    { replicas: 3, authEnabled: false },
  ]);
});

test("the state records its format, and a plan and diff refuse a later one", async () => {
  const terraform = (...args: string[]) => project.tenant.run("terraform", args, { cwd: directory, env });
  await succeed(
    project.tenant.run(process.execPath, ["main.js"], {
      cwd: project.directory,
      env: { CDKTF_OUTDIR: project.outdir },
    }),
  );
  await succeed(terraform("init"));
  const push = (text: string) => succeed(terraform("state", "push", "-force", scratchFile("state.json", text)));
  const state = await succeed(terraform("state", "pull"));
  const recorded = (format: number) => `{\\"format\\":${format},`;
  expect(state).toContain(recorded(STORED_FORMAT));

  await push(state.replace(recorded(STORED_FORMAT), recorded(STORED_FORMAT + 1)));
  for (const { code, stderr } of [await terraform("plan", "-no-color"), await project.cli(["diff", "prod"], { env })]) {
    expect([code, stderr.replace(/\s+/g, " ")]).toEqual([
      1,
      expect.stringContaining(`the state of prod has format ${STORED_FORMAT + 1}, but`),
    ]);
  }
  await push(state);
});

test("Terraform's plan fails with a hook's own words if the stack has another format", async () => {
  const file = path.join(directory, "cdk.tf.json");
  const config = JSON.parse(fs.readFileSync(file, "utf8"));
  config["//"].devspace.format = CONTRACT_FORMAT + 1;
  fs.writeFileSync(file, JSON.stringify(config));
  const { code, stderr } = await project.tenant.run("terraform", ["plan", "-no-color"], { cwd: directory, env });
  expect([code, stderr.replace(/\s+/g, " ")]).toEqual([
    1,
    expect.stringContaining(
      `has format ${CONTRACT_FORMAT + 1}, but this cdktf-devspace reads format ${CONTRACT_FORMAT}`,
    ),
  ]);
});

test.each([
  ['lib.Secret.variable("not a name");', "Secret.variable takes the name"],
  ['lib.Connection.oidc({ server: "x" });', "[Connection.oidc] server"],
  ['new lib.Redis(app, "cache");', "[app] is not inside a TenantStack"],
  ['new lib.Redis(new lib.TenantStack(app, "prod", props), "cache", { replica: 1 });', "1 problem"],
])("an app that dies of %s prints only the message", async (code, message) => {
  const { directory: cwd, tenant } = project.write(code);
  const { code: status, stderr } = await tenant.run(process.execPath, ["main.js"], { cwd });
  expect([status, stderr]).toEqual([1, expect.stringMatching(/^error: .+\n( {2}\[.+\n)*$/)]);
  expect(stderr).toContain(message);
});
