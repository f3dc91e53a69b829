import fs from "node:fs";
import path from "node:path";
import { ListObjectsV2Command } from "@aws-sdk/client-s3";
import { API_VERSION } from "../../core/platform/devspace";
import { CommentServer } from "../support/ci/comment-server";
import { GitHubRun, type Plan } from "../support/ci/github-run";
import { GitLabRun } from "../support/ci/gitlab-run";
import type { RunnerSettings } from "../support/ci/runner";
import { ROOT } from "../support/project";
import { CLI, eventually, newTenant, succeed, type Tenant } from "../support/sandbox";

// One project from `init` goes through the workflows of GitHub, and then through the pipeline of GitLab.

const [github, gitlab] = [new CommentServer("github"), new CommentServer("gitlab")];
let tenant: Tenant;
let project: string;

/** Stands for `npm install`, which test/package/check runs. */
function linkPackages() {
  const modules = path.join(project, "node_modules");
  fs.mkdirSync(path.join(modules, ".bin"), { recursive: true });
  fs.symlinkSync(ROOT, path.join(modules, "cdktf-devspace"));
  for (const name of ["cdktf", "constructs", "tsx", "@types", ".bin/tsc"]) {
    fs.symlinkSync(path.join(ROOT, "node_modules", name), path.join(modules, name));
  }
  const script = `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n`;
  fs.writeFileSync(path.join(modules, ".bin", "cdktf-devspace"), script, { mode: 0o755 });
}

function edit(file: string, from: string, to: string) {
  const text = fs.readFileSync(path.join(project, file), "utf8");
  expect(text.split(from)).toHaveLength(2);
  fs.writeFileSync(path.join(project, file), text.replace(from, to));
}

function protect(isOn: boolean) {
  edit("stacks/environments.ts", `${tenant.name}", protect: ${!isOn}`, `${tenant.name}", protect: ${isOn}`);
}

async function locks() {
  const { Contents = [] } = await tenant.s3().send(new ListObjectsV2Command({ Bucket: tenant.bucket }));
  return Contents.filter(({ Key }) => Key!.endsWith(".tflock"));
}

/** Reviews get a token with the role `view`, and deploys one that may write. */
async function settings(variables: Record<string, string>): Promise<RunnerSettings> {
  const { issuer, clientId } = tenant.settings;
  const login = ["oidc-login", "get-token", `--oidc-issuer-url=${issuer}`, `--oidc-client-id=${clientId}`];
  const viewer = JSON.parse(await succeed(tenant.run("kubectl", [...login, "--skip-open-browser"], { user: "view" })));
  const withToken = (token: string) => ({
    TF_VAR_devspace_token: token,
    TF_VAR_cluster_ca_data: fs.readFileSync(tenant.env.NODE_EXTRA_CA_CERTS!, "base64"),
    AWS_ACCESS_KEY_ID: tenant.env.AWS_ACCESS_KEY_ID!,
    AWS_SECRET_ACCESS_KEY: tenant.env.AWS_SECRET_ACCESS_KEY!,
  });
  const secrets = { "dev-review": withToken(viewer.status.token), dev: withToken(await tenant.token()) };
  return { tenant, project, variables, secrets };
}

const onGitHub = async (plan: Plan = "reviewers") => new GitHubRun(await settings(github.variables), github, plan);
const onGitLab = async (variables = {}) => new GitLabRun(await settings({ GITLAB_CI: "true", ...variables }));
const liveSpec = async () => (await tenant.get("Postgres", "app-db")).spec;

/** Shows the log where the jobs did not end as expected. */
function expectJobs({ jobs, log }: GitHubRun | GitLabRun, expected: Record<string, boolean>) {
  expect({ jobs, log: JSON.stringify(jobs) === JSON.stringify(expected) ? "" : log }).toEqual({
    jobs: expected,
    log: "",
  });
}

beforeAll(async () => {
  [tenant] = await Promise.all([newTenant(), github.start(), gitlab.start()]);
  project = path.join(tenant.directory, "infra");
  await succeed(tenant.cli(["init", project, "--tenant", tenant.name, "--bucket", "acme-state", "--no-install"]));
  fs.cpSync(path.join(ROOT, "templates", "gitlab"), project, { recursive: true });
  linkPackages();
  protect(true);
});

afterAll(() => [github, gitlab].forEach((server) => server.stop()));

test("a job without the token says which secret is missing", async () => {
  const { code, stderr } = await tenant.cli(["ci", "review", "dev"], {
    cwd: project,
    env: { TF_VAR_devspace_token: "" },
  });
  expect(code).toBe(1);
  expect(stderr).toContain("TF_VAR_devspace_token is not set; without it the login would wait for a person");
});

describe("on GitHub", () => {
  let digest: string;

  test("a pull request gets the review as a comment, and a reviewer approves the deploy of that digest", async () => {
    const review = await (await onGitHub()).start("review");
    expectJobs(review, { "stacks / list": true, "dev / review": true, comment: true });
    expect(github.comments).toHaveLength(1);
    expect(github.comments[0].body).toContain("+ Postgres/app-db (create)");
    expect(review.log).toMatch(/^::stop-commands::(.+)$[^]*Postgres\/app-db[^]*^::\1::$/m);
    digest = /\*\*Digest\*\* `(\w+)`/.exec(github.comments[0].body)![1];

    const approve = async () => expect(await tenant.get("Postgres", "app-db")).toBeUndefined();
    const deploy = await (await onGitHub()).start("deploy", { approve });
    expectJobs(deploy, { "stacks / list": true, "dev / review": true, [`dev / deploy ${digest}`]: true });
    expect(deploy.summary).toContain(digest);
    expect(deploy.summary).toContain("click that, tick `dev`, and click **Approve and deploy**");
    expect(review.summary).not.toContain("Approve");
    expect(await liveSpec()).toMatchObject({ size: "10Gi", replicas: 1 });
  });

  test("an edit in the dashboard voids an approval, and fails the drift check", async () => {
    edit("stacks/environments.ts", '"10Gi"', '"20Gi"');
    const route = `/apis/${API_VERSION}/namespaces/${tenant.name}/postgreses/app-db`;
    const approve = () => tenant.api.merge(route, { spec: { replicas: 5 } });
    const deploy = await (await onGitHub()).start("deploy", { approve });
    expect(Object.values(deploy.jobs)).toEqual([true, true, false]);
    expect(deploy.log).toMatch(/^error: .*digest/m);
    expect(await liveSpec()).toMatchObject({ size: "10Gi", replicas: 5 });

    const drift = await (await onGitHub()).start("drift");
    expectJobs(drift, { "stacks / list": true, "dev / review": false });
    expect(drift.log).toContain("1 object of dev changed outside Terraform");
    expect(drift.summary).toContain("spec.replicas: 1 → 5");
  });

  test("without reviewers, a merge writes nothing to a protected stack, and says how to approve", async () => {
    const deploy = await (await onGitHub("no reviewers")).start("deploy");
    digest = /\*\*Digest\*\* `(\w+)`/.exec(deploy.summary)![1];
    expectJobs(deploy, { "stacks / list": true, "dev / review": true, [`dev / deploy ${digest}`]: false });
    expect(deploy.summary).toContain(`[the workflow](${github.url}/acme/infra/actions/workflows/deploy.yml)`);
    expect(deploy.summary).toContain(`gh workflow run deploy.yml --repo acme/infra -f digest=${digest}\n`);
    expect(await liveSpec()).toMatchObject({ size: "10Gi", replicas: 5 });
  });

  test("without environments, a manual run that is given the digest deploys it", async () => {
    const deploy = await (await onGitHub("no environments")).start("deploy", { inputs: { digest } });
    expectJobs(deploy, { "stacks / list": true, "dev / review": true, [`dev / deploy ${digest}`]: true });
    expect(await liveSpec()).toMatchObject({ size: "20Gi", replicas: 1 });
  });

  test("a protected stack with no change needs no approval, so the stacks after it get their turn", async () => {
    const deploy = await (await onGitHub("no reviewers")).start("deploy");
    expect(Object.values(deploy.jobs)).toEqual([true, true, true]);
  });

  test("an unprotected stack deploys on merge, and cancelling that leaves no lock", async () => {
    protect(false);
    edit("stacks/environments.ts", '"20Gi"', '"25Gi"');
    await tenant.setFaults("Postgres", "app-db", { slow: Infinity });
    const run = await onGitHub("no environments");
    const ended = run.start("deploy");
    await eventually(async () => (await liveSpec()).size === "25Gi", 150);
    expect(await locks()).toHaveLength(1);

    await run.cancel();
    expect(await locks()).toEqual([]);
    expect((await ended).log).toContain("interrupted; the state is saved and unlocked");
    await tenant.liftFaults("Postgres", "app-db");
  });
});

describe("on GitLab", () => {
  test("the default branch is tested, reviewed, and deployed by hand", async () => {
    edit("stacks/environments.ts", '"25Gi"', '"30Gi"');
    const deploy = await (await onGitLab()).start("push", async () => expect((await liveSpec()).size).toBe("25Gi"));
    expectJobs(deploy, { test: true, "review dev": true, "deploy dev": true, stacks: true });
    expect(deploy.log).toMatch(/pass 1\n/);
    expect(await liveSpec()).toMatchObject({ size: "30Gi", replicas: 1 });
    // The compiler takes seconds, and has nothing more to find.
    edit("package.json", "tsc && ", "");
  });

  test("a merge request that would destroy data fails, and its comment says why", async () => {
    protect(true);
    edit("stacks/environment-stack.ts", "databases: { appdb:", "databases: { renamed:");
    const review = await (
      await onGitLab({ ...gitlab.variables, GITLAB_TOKEN: "may-write" })
    ).start("merge_request_event");
    expectJobs(review, { test: true, "review dev": false, comment: true, stacks: false });
    expect(gitlab.comments.map(({ body }) => body)).toEqual([
      expect.stringMatching(/Not every stack passed[^]*allowDestroy: \["Postgres\/app-db\/databases\/appdb"\]/),
    ]);
  });

  test("code that only waits for its deploy is no drift", async () => {
    const drift = await (await onGitLab()).start("schedule");
    expectJobs(drift, { test: true, "drift dev": true, stacks: true });
    expect(drift.log).toContain("1 to update");
  });

  test("cancelling a deploy leaves no lock", async () => {
    edit("stacks/environment-stack.ts", "databases: { renamed:", "databases: { appdb:");
    edit("stacks/environments.ts", '"30Gi"', '"35Gi"');
    await tenant.setFaults("Postgres", "app-db", { slow: Infinity });
    const run = await onGitLab();
    const ended = run.start("push");
    await eventually(async () => (await liveSpec()).size === "35Gi", 150);
    expect(await locks()).toHaveLength(1);

    await run.cancel();
    expect((await ended).jobs["deploy dev"]).toBe(false);
    expect(await locks()).toEqual([]);
  });
});
