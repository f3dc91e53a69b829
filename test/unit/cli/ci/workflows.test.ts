import fs from "node:fs";
import path from "node:path";
import { parse } from "yaml";
import { ROOT } from "../../../support/project";

// actionlint checks their syntax, and test/sandbox/ci.test.ts runs them. These are the promises that docs/ci.md makes.

/** The text of each file in a .github folder. */
function filesIn(project: string): Record<string, string> {
  const folder = path.join(project, ".github");
  const names = fs.readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".yml"));
  return Object.fromEntries(names.map((name) => [name, fs.readFileSync(path.join(folder, name), "utf8")]));
}

const templates = filesIn(path.join(ROOT, "templates", "github"));
const workflows: Record<string, any> = Object.fromEntries(
  Object.entries(templates)
    .filter(([name]) => name.startsWith("workflows"))
    .map(([name, text]) => [path.parse(name).name, parse(text)]),
);
const jobs = Object.entries(workflows).flatMap(([name, { permissions, jobs }]) =>
  Object.entries<any>(jobs).map(([id, job]) => ({ permissions, ...job, id: `${name}/${id}` })),
);
const steps = jobs.flatMap((job) => job.steps ?? []);
/** Secrets for the cloud or the state. Every job gets those for downloads. */
const hasSecrets = (part: object) => /secrets(?!\.(GIT|CHART)_CREDENTIALS)[.[]/.test(JSON.stringify(part));

test("this repository uses the files that init writes, but for its own tests", () => {
  const ownTests = { [path.join("workflows", "test.yml")]: expect.stringContaining(".ci/run") };
  expect(filesIn(ROOT)).toEqual({ ...templates, ...ownTests });
});

test("only the comment may write, and it has no secret", () => {
  const writers = jobs.filter(({ permissions }) => Object.values(permissions).includes("write"));
  expect(writers.map(({ id }) => id)).toEqual(["review/comment"]);
  expect(hasSecrets(writers[0])).toBe(false);
});

test("secrets come from environments, go only to the ci command, and never reach a fork", () => {
  expect(jobs.filter((job) => hasSecrets(job) && !job.environment)).toEqual([]);
  const commands = steps.filter(hasSecrets).map(({ run }) => run.replace(/ ci .*/, ""));
  expect(commands).toEqual(Array(3).fill("exec node_modules/.bin/cdktf-devspace"));
  expect(workflows.review.on).toBe("pull_request");
  expect(workflows.review.jobs.stacks.if).toContain("head.repo.full_name == github.repository");
  expect(workflows.review.jobs.review.needs).toBe("stacks");
});

test("every job can download private packages and charts", () => {
  const setups = steps.filter(({ uses }) => uses === "./.github/actions/setup");
  const inputs = Object.keys(parse(templates[path.join("actions", "setup", "action.yml")]).inputs);
  expect(setups.map((step) => Object.keys(step.with))).toEqual(Array(5).fill(inputs));
  expect(jobs.filter((job) => job.uses && job.secrets !== "inherit")).toEqual([]);
});

test("each caller grants what the deploy job asks for, which GitHub checks even where that job is skipped", () => {
  const callers = jobs.filter(({ uses }) => uses?.endsWith("run-stack.yml"));
  const asked = workflows["run-stack"].jobs.deploy.permissions;
  expect(callers.map(({ permissions }) => permissions)).toEqual([asked, asked, asked]);
});

test("nothing is uploaded but reviews, and no command has an expression in it", () => {
  const uploads = steps.filter(({ uses }) => uses?.startsWith("actions/upload-artifact"));
  expect(uploads.map((step) => step.with.path)).toEqual(["devspace-reviews/"]);
  expect(steps.filter(({ run }) => run?.includes("${{"))).toEqual([]);
});

test("stacks are deployed one at a time, by one run at a time, and a failure stops the rest", () => {
  expect(workflows.deploy.concurrency).toEqual({ group: "deploy", "cancel-in-progress": false });
  expect(workflows.deploy.jobs.deploy.strategy).toMatchObject({ "max-parallel": 1, "fail-fast": true });
});
