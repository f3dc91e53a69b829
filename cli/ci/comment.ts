import { UserError } from "../../core/basics/user-error";
import type { Report } from "../../core/review/report";
import { printResult } from "../../client/process/terminal";
import { code, COMMENT_LIMIT, renderMarkdown } from "../lib/report/markdown";
import { gitHubPullRequest } from "./github";
import { gitLabMergeRequest } from "./gitlab";
import type { PullRequest } from "./pull-request";
import { readSavedReviews } from "./saved-reviews";
import { loadStages } from "./stages";

/** The start of our comment, by which a later run finds it. Anyone can paste it, so the author is checked too. */
const MARKER = "<!-- cdktf-devspace review -->";

/** Each stack's review, or `undefined` where its job failed. */
export type Reviews = ReadonlyMap<string, Report | undefined>;

export async function commentStep(): Promise<void> {
  const pullRequest = currentPullRequest();
  const reviews = readSavedReviews((await loadStages()).map(({ stack }) => stack));
  printResult(await publishReviews(pullRequest, reviews));
}

export function currentPullRequest(): PullRequest {
  if (process.env.GITHUB_ACTIONS) return gitHubPullRequest();
  if (process.env.GITLAB_CI) return gitLabMergeRequest();
  throw new UserError("`ci comment` runs in GitHub Actions or GitLab CI; elsewhere, post `diff --format markdown`");
}

/** Adds or updates the review comment, and returns a line that says what it did. */
export async function publishReviews(pullRequest: PullRequest, reviews: Reviews): Promise<string> {
  // A slow or repeated job must not replace the review of a later commit.
  if ((await pullRequest.latestCommit()) !== pullRequest.commit) {
    return `Left the comment alone: the branch has moved on from ${pullRequest.commit}`;
  }
  const body = commentOf(pullRequest, reviews);
  for await (const comment of pullRequest.ownComments()) {
    if (!comment.body.startsWith(MARKER)) continue;
    await pullRequest.editComment(comment.id, body);
    return "Updated the comment";
  }
  await pullRequest.addComment(body);
  return "Added the comment";
}

export function commentOf({ commit, runUrl }: Pick<PullRequest, "commit" | "runUrl">, reviews: Reviews): string {
  const reports = [...reviews.values()].filter((report) => report !== undefined);
  const failed = [...reviews.keys()].filter((stack) => reviews.get(stack) === undefined);
  const verdict = failed.length > 0 || reports.some(({ refused }) => refused) ? " **Not every stack passed.**" : "";
  const head = [
    `${MARKER}\nReview of ${commit} ([log](${runUrl})).${verdict}\n\n`,
    ...failed.map((stack) => `### ${code(stack)}: the review failed\n\n`),
  ].join("");
  return head + renderMarkdown(reports, COMMENT_LIMIT - head.length);
}
