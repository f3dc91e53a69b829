import fs from "node:fs";
import path from "node:path";
import { ListObjectVersionsCommand } from "@aws-sdk/client-s3";
import { API_VERSION } from "../../platform/devspace";
import { Project, ROOT } from "../support/project";
import { newTenant, succeed, type Tenant } from "../support/sandbox";

let tenant: Tenant;
let project: Project;
let token: string;

function writeApp(databases: object) {
  const spec = JSON.stringify({ version: "v17", databases });
  project.write(`new lib.Postgres(new lib.TenantStack(app, "dev", props), "db", ${spec});`);
}

/** Only the token can get in: the login plugin would sign in someone who has no role. */
function step(script: string, args: string[], env = {}) {
  return tenant.run(process.execPath, [path.join(ROOT, "scripts", "ci", script), ...args], {
    cwd: project.directory,
    user: "outsider",
    env: { CI: "true", TF_VAR_devspace_token: token, GITHUB_STEP_SUMMARY: "summary", ...env },
  });
}

const read = (file: string) => fs.readFileSync(path.join(project.directory, file), "utf8");
const saved = () => JSON.parse(read("reports/dev.json"));

beforeAll(async () => {
  tenant = await newTenant();
  token = await tenant.token();
  project = new Project(tenant);
  writeApp({ app: {}, legacy: {} });
});

test("a job without the token says which secret is missing", async () => {
  const { code, stderr } = await step("review.js", ["dev", "reports"], { TF_VAR_devspace_token: "" });
  expect(code).toBe(1);
  expect(stderr).toContain("the secret TF_VAR_devspace_token is not set");
  expect(saved()).toEqual({ stack: "dev", failed: true });
});

test("the deploy step deploys, and the drift step fails only after an outside edit", async () => {
  await succeed(step("deploy.js", ["dev"]));
  expect(Object.keys((await tenant.get("Postgres", "db")).spec.databases)).toEqual(["app", "legacy"]);

  writeApp({ app: {}, legacy: {}, undeployed: {} });
  expect(await succeed(step("drift.js", ["dev"]))).toContain("1 to update");
  await tenant.api.merge(`/apis/${API_VERSION}/namespaces/${tenant.name}/postgreses/db`, { spec: { replicas: 5 } });
  const { code, stderr } = await step("drift.js", ["dev"]);
  expect(code).toBe(1);
  expect(stderr).toContain("1 object of dev changed outside Terraform");
  expect(read("summary")).toContain("spec.replicas: 2 → 5");
});

test("the review step passes a change that can be deployed", async () => {
  await succeed(step("review.js", ["dev", "reports"]));
  expect(saved()).toMatchObject({ refused: false, changes: [{ fields: [{ path: "spec.databases.undeployed" }] }] });
});

test("the review step reports a refused plan and fails, with no lock taken and no plan left", async () => {
  const versions = async () =>
    (await tenant.s3().send(new ListObjectVersionsCommand({ Bucket: tenant.bucket }))).Versions!.length;
  const before = await versions();
  writeApp({ app: {} });
  expect((await step("review.js", ["dev", "reports"])).code).toBe(1);
  expect(saved()).toMatchObject({ refused: true, allowDestroy: 'allowDestroy: ["Postgres/db/databases/legacy"]' });
  expect(await versions()).toBe(before);
  expect(fs.readdirSync(path.join(tenant.env.CDKTF_OUTPUT!, "stacks", "dev"))).not.toContain("plan");
});
