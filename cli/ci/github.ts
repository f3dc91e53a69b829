import { readFileSync } from "node:fs";
import { posix } from "node:path";
import { UserError } from "../../core/basics/user-error";
import type { Comment, PullRequest } from "./pull-request";
import { RestApi } from "./rest";
import { requiredVariable } from "./runner";

/** The account of a workflow's token. It is a constant because that token may not ask the API who it is. */
const ACCOUNT = "github-actions[bot]";

/** What started the run. */
interface RunEvent {
  readonly pull_request?: Pull;
  readonly inputs?: { readonly digest?: string } | null;
}

interface Pull {
  readonly number: number;
  readonly head: { readonly sha: string };
}

interface IssueComment extends Comment {
  readonly user: { readonly login: string } | null;
}

/** An answer to a job that waited for an environment. */
interface DeploymentReview {
  readonly state: string;
  readonly user: { readonly type: string } | null;
  readonly environments: readonly { readonly name: string }[];
}

export interface Workflow {
  /** `deploy.yml` */
  readonly file: string;
  /** `acme/infra` */
  readonly repository: string;
  /** The page from which a person starts it. */
  readonly url: string;
}

export function gitHubPullRequest(): PullRequest {
  const pull = readEvent().pull_request;
  if (!pull)
    throw new UserError("this run has no pull request; run `ci comment` in a workflow with `on: pull_request`");
  const { number, head } = pull;
  const api = repositoryApi("pull-requests: write");
  return {
    commit: head.sha,
    runUrl: repositoryUrl(runRoute()),
    latestCommit: async () => (await api.call<Pull>("GET", `pulls/${number}`)).head.sha,
    async *ownComments() {
      for await (const comment of api.list<IssueComment>(`issues/${number}/comments`)) {
        if (comment.user?.login === ACCOUNT) yield comment;
      }
    },
    addComment: (body) => api.call("POST", `issues/${number}/comments`, { body }),
    editComment: (id, body) => api.call("PATCH", `issues/comments/${id}`, { body }),
  };
}

/** What the person who started this run typed as its input `digest`. */
export function digestsOfManualRun(): string[] {
  return readEvent().inputs?.digest?.toLowerCase().match(/\w+/g) ?? [];
}

/**
 * Whether a person let this run into the environment. The environment's settings would prove nothing: GitHub ignores
 * its reviewers once the plan no longer covers them.
 */
export async function hasReviewerApproved(environment: string): Promise<boolean> {
  const reviews = await repositoryApi("actions: read").call<DeploymentReview[]>("GET", `${runRoute()}/approvals`);
  return reviews
    .filter(({ state, user }) => state === "approved" && user?.type === "User")
    .some(({ environments }) => environments.some(({ name }) => name.toLowerCase() === environment.toLowerCase()));
}

/** The workflow that the run started with, even in a job of a workflow that it calls. */
export function currentWorkflow(): Workflow {
  // acme/infra/.github/workflows/deploy.yml@refs/heads/main
  const file = posix.basename(requiredVariable("GITHUB_WORKFLOW_REF").replace(/@refs\/.*/, ""));
  return { file, repository: requiredVariable("GITHUB_REPOSITORY"), url: repositoryUrl(`actions/workflows/${file}`) };
}

function readEvent(): RunEvent {
  return JSON.parse(readFileSync(requiredVariable("GITHUB_EVENT_PATH"), "utf8")) as RunEvent;
}

function runRoute(): string {
  return `actions/runs/${requiredVariable("GITHUB_RUN_ID")}`;
}

function repositoryUrl(route: string): string {
  return `${requiredVariable("GITHUB_SERVER_URL")}/${requiredVariable("GITHUB_REPOSITORY")}/${route}`;
}

function repositoryApi(permission: string): RestApi {
  return new RestApi({
    service: "GitHub",
    url: `${requiredVariable("GITHUB_API_URL")}/repos/${requiredVariable("GITHUB_REPOSITORY")}`,
    token: requiredVariable("GITHUB_TOKEN", "copy the workflows again from node_modules/cdktf-devspace/templates"),
    rightsRemedy: `give the job the permission ${permission}`,
  });
}
