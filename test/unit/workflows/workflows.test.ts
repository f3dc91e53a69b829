import fs from "node:fs";
import path from "node:path";
import { parse } from "yaml";

// actionlint checks their syntax. These are the promises that docs/pull-requests.md makes of them.

const ROOT = path.join(__dirname, "..", "..", "..");
const FOLDER = path.join(ROOT, ".github", "workflows");
const workflows: Record<string, any> = Object.fromEntries(
  fs
    .readdirSync(FOLDER)
    .map((file) => [path.parse(file).name, parse(fs.readFileSync(path.join(FOLDER, file), "utf8"))]),
);
const jobs = Object.entries(workflows).flatMap(([name, workflow]) =>
  Object.entries<any>(workflow.jobs).map(([id, job]) => ({
    permissions: workflow.permissions,
    ...job,
    id: `${name}/${id}`,
  })),
);
const steps = jobs.flatMap((job) => job.steps ?? []);
const hasSecrets = (job: object) => JSON.stringify(job).includes("secrets.");

test("only the comment may write, and it has no secret", () => {
  const writers = jobs.filter(({ permissions }) => Object.values(permissions).includes("write"));
  expect(writers.map(({ id }) => id)).toEqual(["review/comment"]);
  expect(hasSecrets(writers[0])).toBe(false);
});

test("secrets come from environments, and never reach a fork", () => {
  expect(jobs.filter((job) => hasSecrets(job) && !job.environment)).toEqual([]);
  expect(workflows.review.on).toBe("pull_request");
  expect(workflows.review.jobs.diff.if).toContain("head.repo.full_name == github.repository");
});

test("nothing is uploaded but reports", () => {
  const uploads = steps.filter(({ uses }) => uses?.startsWith("actions/upload-artifact"));
  expect(uploads.map((step) => step.with.path)).toEqual([expect.stringMatching(/\/reports\/[^/]+\.json$/)]);
});

test("every step is a script that exists, with no expression in its command", () => {
  const commands = steps.flatMap(({ run }) => run ?? []).filter((run) => run !== "npm ci");
  expect(commands.filter((run) => run.includes("${{"))).toEqual([]);
  const scripts = commands.filter((run) => run !== "bash .ci/run").map((run) => run.split(" ")[1]);
  expect(scripts.filter((script) => !fs.existsSync(path.join(ROOT, script)))).toEqual([]);
});

test("the stacks that are deployed, in order and one run at a time, are those reviewed and checked for drift", () => {
  const { concurrency, jobs: stages } = workflows.deploy;
  expect(concurrency).toEqual({ group: "deploy", "cancel-in-progress": false });
  const all = Object.values<any>(stages);
  expect(all.map(({ needs }) => needs)).toEqual([undefined, ...Object.keys(stages).slice(0, -1)]);
  const deployed = all.flatMap(({ with: { environment, stacks } }) =>
    stacks.split(" ").map((stack: string) => ({ stack, environment })),
  );
  expect(workflows.review.jobs.diff.strategy.matrix.include).toEqual(deployed);
  expect(workflows.drift.jobs.drift.strategy.matrix.include).toEqual(deployed);
});
