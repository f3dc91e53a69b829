import fs from "node:fs";
import path from "node:path";
import vm from "node:vm";
import { parse } from "yaml";
import { eventually } from "../sandbox-process";
import { type CommentServer, COMMIT } from "./comment-server";
import { type Approve, Run, type RunnerSettings } from "./runner";

/** What the repository's plan, and its settings, give to the deploy environments. */
export type Plan = "reviewers" | "no reviewers" | "no environments";

/** The expressions in our workflows are JavaScript too. */
function evaluate(expression: string, context: object) {
  const format = (text: string, value: string) => text.replace("{0}", value);
  return vm.runInNewContext(expression, { ...context, format, fromJSON: JSON.parse, cancelled: () => false });
}

function expand(value: any, context: object): any {
  if (typeof value === "object") {
    return Object.fromEntries(Object.entries(value).map(([key, child]) => [key, expand(child, context)]));
  }
  if (typeof value !== "string") return value;
  const whole = /^\$\{\{((?:(?!\}\}).)*)\}\}$/.exec(value);
  if (whole) return evaluate(whole[1], context) ?? "";
  return value.replace(/\$\{\{(.*?)\}\}/g, (_, expression) => evaluate(expression, context) ?? "");
}

/** A job or step runs after a failure only if its condition asks about the run's status. */
function shouldRun(condition = "true", context: object, hasPassed: boolean) {
  return (hasPassed || condition.includes("cancelled()")) && evaluate(condition.replace(/^\$\{\{|\}\}$/g, ""), context);
}

/** Runs a project's workflows as GitHub would, as far as they use its syntax. */
export class GitHubRun extends Run {
  summary = "";
  private readonly artifacts = this.newFolder();
  private readonly github = {
    ...{ ref: "refs/heads/main", repository: "acme/infra", actor: "someone" },
    event: { pull_request: { number: 7, head: { sha: COMMIT, repo: { full_name: "acme/infra" } } } },
  };
  private approve?: Approve;
  private variables = {};

  constructor(
    settings: RunnerSettings,
    private readonly api: CommentServer,
    private readonly plan: Plan,
  ) {
    super(settings);
  }

  /** `inputs` make it a manual run. */
  async start(name: string, { approve, inputs }: { approve?: Approve; inputs?: object } = {}) {
    const file = `.github/workflows/${name}.yml`;
    this.approve = approve;
    this.api.approvals = [];
    Object.assign(this.github.event, { inputs });
    this.variables = {
      GITHUB_EVENT_NAME: name === "review" ? "pull_request" : inputs ? "workflow_dispatch" : "push",
      GITHUB_WORKFLOW_REF: `acme/infra/${file}@refs/heads/main`,
    };
    await this.workflow(file, "", {});
    return this;
  }

  /**
   * Cancels the running step as the runner does: SIGINT and then SIGTERM, to the step's first process alone. Resolves when
   * that process has ended, which is when the runner kills whatever is left.
   */
  async cancel() {
    const { child, output } = this.step!;
    child.kill("SIGINT");
    await eventually(() => output.stderr.includes("Stopping"));
    child.kill("SIGTERM");
    await eventually(() => child.exitCode !== null || child.signalCode !== null);
  }

  private secretsIn(environment: string) {
    const { secrets } = this.settings;
    if (this.plan !== "no environments") return secrets[environment] ?? {};
    const suffixed = Object.entries(secrets).flatMap(([owner, values]) =>
      Object.entries(values).map(([name, value]) => [`${name}__${owner.replace("-", "_").toUpperCase()}`, value]),
    );
    return Object.fromEntries(suffixed);
  }

  private async workflow(file: string, caller: string, inputs: object): Promise<{ result: string; outputs: object }> {
    const workflow = parse(fs.readFileSync(path.join(this.settings.project, file), "utf8"));
    const needs: Record<string, { result: string; outputs: object }> = {};
    for (const [id, job] of Object.entries<any>(workflow.jobs)) {
      const context = { github: this.github, inputs, needs };
      const hasPassed = [job.needs ?? []].flat().every((need) => needs[need].result === "success");
      needs[id] = { result: "skipped", outputs: {} };
      if (!shouldRun(job.if, context, hasPassed)) continue;
      for (const matrix of job.strategy ? expand(job.strategy.matrix.include, context) : [{}]) {
        const name = caller + expand(job.name ?? id, { ...context, matrix });
        const outcome = job.uses
          ? await this.workflow(job.uses, `${name} / `, expand(job.with ?? {}, { ...context, matrix }))
          : await this.job(
              name,
              { permissions: workflow.permissions, ...job, env: { ...workflow.env, ...job.env } },
              context,
            );
        if (needs[id].result !== "failure") needs[id] = outcome;
        if (outcome.result === "failure" && job.strategy?.["fail-fast"]) break;
      }
    }
    const outputs = Object.entries<any>(workflow.on.workflow_call?.outputs ?? {});
    return {
      result: Object.values(needs).some(({ result }) => result === "failure") ? "failure" : "success",
      outputs: Object.fromEntries(outputs.map(([name, { value }]) => [name, expand(value, { jobs: needs })])),
    };
  }

  private async job(name: string, job: any, outer: object) {
    const environment = expand(job.environment ?? "", outer);
    if (this.plan === "reviewers" && environment !== "" && !environment.endsWith("-review")) {
      await this.approve?.(name);
      this.api.approvals.push({ state: "approved", user: { type: "User" }, environments: [{ name: environment }] });
    }
    const token = job.permissions["pull-requests"] === "write" ? "may-write" : "may-read";
    const steps: Record<string, object> = {};
    const ofJob = { ...outer, github: { ...this.github, token }, secrets: this.secretsIn(environment) };
    const context = { ...ofJob, steps, env: expand(job.env, ofJob) };
    const workspace = this.checkOut();
    let hasPassed = true;
    for (const step of job.steps) {
      const files = this.newFolder();
      const [GITHUB_OUTPUT, GITHUB_STEP_SUMMARY, GITHUB_EVENT_PATH] = ["output", "summary", "event"].map((file) =>
        path.join(files, file),
      );
      fs.writeFileSync(GITHUB_STEP_SUMMARY, "");
      fs.writeFileSync(GITHUB_EVENT_PATH, JSON.stringify(this.github.event));
      if (shouldRun(step.if, context, hasPassed)) {
        const env = {
          GITHUB_OUTPUT,
          GITHUB_STEP_SUMMARY,
          GITHUB_EVENT_PATH,
          ...this.variables,
          ...context.env,
          ...expand(step.env ?? {}, context),
        };
        if (step.uses) this.action(step, workspace);
        else if (!(await this.shell(step.run, workspace, env))) hasPassed = false;
      }
      steps[step.id] = { outputs: this.assignmentsIn(GITHUB_OUTPUT) };
      this.summary += fs.readFileSync(GITHUB_STEP_SUMMARY, "utf8");
    }
    this.jobs[name] = hasPassed;
    return { result: hasPassed ? "success" : "failure", outputs: expand(job.outputs ?? {}, context) };
  }

  private action({ uses, with: { path: folder = "" } = {} }: any, workspace: string) {
    const local = path.join(workspace, folder);
    if (uses.startsWith("actions/download-artifact")) fs.cpSync(this.artifacts, local, { recursive: true });
    if (uses.startsWith("actions/upload-artifact") && fs.existsSync(local))
      fs.cpSync(local, this.artifacts, { recursive: true });
  }
}
