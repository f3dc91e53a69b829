import { readFileSync } from "node:fs";
import { UserError } from "../../core/basics/user-error";
import type { Comment, PullRequest } from "./pull-request";
import { RestApi } from "./rest";
import { requiredVariable } from "./runner";

/** The account of a workflow's token. It is a constant because that token may not ask the API who it is. */
const ACCOUNT = "github-actions[bot]";

interface Pull {
  readonly number: number;
  readonly head: { readonly sha: string };
}

interface IssueComment extends Comment {
  readonly user: { readonly login: string } | null;
}

export function gitHubPullRequest(): PullRequest {
  const event = JSON.parse(readFileSync(requiredVariable("GITHUB_EVENT_PATH"), "utf8")) as { pull_request?: Pull };
  if (!event.pull_request)
    throw new UserError("this run has no pull request; run `ci comment` in a workflow with `on: pull_request`");
  const { number, head } = event.pull_request;
  const repository = requiredVariable("GITHUB_REPOSITORY");
  const api = new RestApi({
    service: "GitHub",
    url: `${requiredVariable("GITHUB_API_URL")}/repos/${repository}`,
    token: requiredVariable("GITHUB_TOKEN"),
    rightsRemedy: "give the job the permission pull-requests: write",
  });
  return {
    commit: head.sha,
    runUrl: `${requiredVariable("GITHUB_SERVER_URL")}/${repository}/actions/runs/${requiredVariable("GITHUB_RUN_ID")}`,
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
