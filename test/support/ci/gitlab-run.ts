import fs from "node:fs";
import path from "node:path";
import vm from "node:vm";
import { parse } from "yaml";
import { eventually } from "../sandbox-process";
import { type Approve, Run } from "./runner";

type Variables = Record<string, string>;

function firstMatch(rules: any[], variables: Variables) {
  const filled = (condition: string) =>
    condition.replace(/\$(\w+)/g, (_, name) => JSON.stringify(variables[name] ?? null));
  return rules.find((rule) => vm.runInNewContext(filled(rule.if ?? "true")));
}

/** A process, and all that it has started. */
function treeOf(pid: number): number[] {
  try {
    const threads = fs.readdirSync(`/proc/${pid}/task`);
    const children = threads.flatMap(
      (id) => fs.readFileSync(`/proc/${pid}/task/${id}/children`, "utf8").match(/\d+/g) ?? [],
    );
    return [pid, ...children.map(Number).flatMap(treeOf)];
  } catch {
    // It has just ended.
    return [];
  }
}

/** Runs a project's pipeline as GitLab would, as far as it uses GitLab's syntax. */
export class GitLabRun extends Run {
  /** What each job has left for later ones. */
  private readonly artifacts: Record<string, { folder: string; variables: Variables }> = {};
  private approve?: Approve;

  async start(source: "merge_request_event" | "push" | "schedule", approve?: Approve) {
    this.approve = approve;
    const branch: Variables = source === "merge_request_event" ? {} : { CI_COMMIT_BRANCH: "main" };
    const variables = { ...this.settings.variables, ...branch, CI_PIPELINE_SOURCE: source, CI_DEFAULT_BRANCH: "main" };
    await this.pipeline(path.join(this.settings.project, ".gitlab-ci.yml"), variables);
    return this;
  }

  /** Cancels the running job as the Docker executor does: SIGTERM for each process in turn, the newest first. */
  async cancel() {
    for (const pid of treeOf(this.step!.child.pid!).reverse()) {
      try {
        process.kill(pid, "SIGTERM");
      } catch {
        continue;
      }
      // The executor goes on to the next process after this long.
      await eventually(() => !fs.existsSync(`/proc/${pid}`), 6).catch(() => undefined);
    }
  }

  private async pipeline(file: string, given: Variables): Promise<boolean> {
    const { workflow, stages = ["build", "test", "deploy"], ...rest } = parse(fs.readFileSync(file, "utf8"));
    const variables = { ...given, ...firstMatch(workflow.rules, given).variables };
    const jobs = Object.entries<any>(rest).filter(([, job]) => job.stage);
    const rank = (job: any) => stages.indexOf(job.stage);
    for (const [name, job] of jobs) {
      const needs: string[] = job.needs ?? jobs.filter(([, other]) => rank(other) < rank(job)).map(([other]) => other);
      const when = job.rules ? firstMatch(job.rules, variables).when : job.when;
      if (when === "never" || (when !== "always" && !needs.every((need) => this.jobs[need]))) continue;
      if (when === "manual") await this.approve?.(name);
      const child = job.trigger?.include.find(({ artifact }: any) => artifact);
      this.jobs[name] = child
        ? await this.pipeline(path.join(this.artifacts[child.job].folder, child.artifact), variables)
        : await this.job(name, job, needs, variables);
    }
    return jobs.every(([name]) => this.jobs[name] !== false);
  }

  private async job(name: string, job: any, needs: string[], given: Variables) {
    const workspace = this.checkOut();
    const variables = { ...given, ...this.settings.secrets[job.environment?.name] };
    for (const left of needs.flatMap((need) => this.artifacts[need] ?? [])) {
      fs.cpSync(left.folder, workspace, { recursive: true });
      Object.assign(variables, left.variables);
    }
    const hasPassed = await this.shell(job.script.join("\n"), workspace, variables);
    const { paths = [], reports, when } = job.artifacts ?? {};
    const folder = this.newFolder();
    for (const kept of hasPassed || when === "always" ? paths : []) {
      const file = path.join(workspace, kept);
      if (fs.existsSync(file)) fs.cpSync(file, path.join(folder, kept), { recursive: true });
    }
    this.artifacts[name] = {
      folder,
      variables: reports ? this.assignmentsIn(path.join(workspace, reports.dotenv)) : {},
    };
    return hasPassed;
  }
}
