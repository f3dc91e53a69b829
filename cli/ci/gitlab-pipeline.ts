import { stringify } from "yaml";
import type { Fields } from "../../core/basics/values";
import { printResult } from "../../client/process/terminal";
import { DIGEST_FILE, DIGEST_VARIABLE, REVIEWS_FOLDER } from "./saved-reviews";
import { loadStages, reviewEnvironment, type Stage } from "./stages";
import type { Task } from "./tasks";

const CI = "npx cdktf-devspace ci";

type Job = [name: string, job: Fields];

const JOBS: Readonly<Record<Task, (stages: readonly Stage[]) => Job[]>> = {
  review: (stages) => [
    ...stages.map((stage) => readingJob("review", stage, { artifacts: { paths: [REVIEWS_FOLDER], when: "always" } })),
    ["comment", { stage: "comment", when: "always", script: [`${CI} comment`] }],
  ],
  deploy: (stages) => stages.flatMap((stage, index) => deployJobs(stage, stages[index - 1])),
  drift: (stages) => stages.map((stage) => readingJob("drift", stage)),
};

export async function printPipeline(task: Task): Promise<void> {
  printResult(stringify(pipelineOf(task, await loadStages()), { version: "1.1", lineWidth: 0 }));
}

/** A child pipeline with jobs for each stack. GitLab has no matrix that an earlier job can fill in, as GitHub has. */
export function pipelineOf(task: Task, stages: readonly Stage[]): Fields {
  const jobs = JOBS[task](stages);
  return {
    // With no rule, the child of a merge request's pipeline would have no jobs.
    workflow: { rules: [{ when: "always" }] },
    stages: [...new Set(jobs.map(([, job]) => job.stage))],
    ...Object.fromEntries(jobs),
  };
}

/** A job with the read-only secrets. `prepare` keeps it out of the environment's list of deployments. */
function readingJob(task: "review" | "drift", stage: Stage, more: Fields = {}): Job {
  const environment = { name: reviewEnvironment(stage), action: "prepare" };
  return [`${task} ${stage.stack}`, { stage: task, environment, script: [`${CI} ${task} ${stage.stack}`], ...more }];
}

/**
 * A stack's review and deploy jobs. The review waits for the previous stack's deploy, and starting the manual deploy
 * job approves the review's digest.
 */
function deployJobs(stage: Stage, previous: Stage | undefined): Job[] {
  const { stack, environment } = stage;
  const column = `stack ${stack}`;
  const review = readingJob("review", stage, {
    stage: column,
    needs: previous ? [`deploy ${previous.stack}`] : [],
    artifacts: { reports: { dotenv: DIGEST_FILE } },
  });
  const deploy = {
    stage: column,
    needs: [review[0]],
    environment: { name: environment },
    when: "manual",
    // A manual job that may fail does not hold back the jobs after it.
    allow_failure: false,
    resource_group: stack,
    timeout: "90m",
    script: [`${CI} deploy ${stack} --expect "$${DIGEST_VARIABLE}"`],
  };
  return [review, [`deploy ${stack}`, deploy]];
}
