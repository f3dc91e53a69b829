import type { Comment, PullRequest } from "./pull-request";
import { RestApi } from "./rest";
import { requiredVariable } from "./runner";

const TOKEN_REMEDY =
  "set GITLAB_TOKEN to a project's or a separate account's access token, with the scope api and the role Reporter";

interface Note extends Comment {
  readonly author: { readonly id: number };
}

export function gitLabMergeRequest(): PullRequest {
  const number = requiredVariable("CI_MERGE_REQUEST_IID", "run `ci comment` in a merge request's pipeline");
  const route = `projects/${requiredVariable("CI_MERGE_REQUEST_PROJECT_ID")}/merge_requests/${number}`;
  const api = new RestApi({
    service: "GitLab",
    url: requiredVariable("CI_API_V4_URL"),
    // A job's own token cannot write a note.
    token: requiredVariable("GITLAB_TOKEN", `${TOKEN_REMEDY}, and do not mark it protected`),
    // The runner writes this file from the certificates that it trusts for GitLab itself.
    caFile: process.env.CI_SERVER_TLS_CA_FILE,
    rightsRemedy: TOKEN_REMEDY,
  });
  return {
    // In a merged results pipeline CI_COMMIT_SHA is the trial merge, and only then is the first variable set.
    commit: process.env.CI_MERGE_REQUEST_SOURCE_BRANCH_SHA || requiredVariable("CI_COMMIT_SHA"),
    runUrl: requiredVariable("CI_PIPELINE_URL"),
    latestCommit: async () => (await api.call<{ sha: string }>("GET", route)).sha,
    async *ownComments() {
      const account = await api.call<{ id: number }>("GET", "user");
      for await (const note of api.list<Note>(`${route}/notes`)) {
        if (note.author.id === account.id) yield note;
      }
    },
    addComment: (body) => api.call("POST", `${route}/notes`, { body }),
    editComment: (id, body) => api.call("PUT", `${route}/notes/${id}`, { body }),
  };
}
