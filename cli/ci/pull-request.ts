/** The pull request, or merge request, that this job runs for. */
export interface PullRequest {
  /** The commit that this job reviews. */
  readonly commit: string;
  /** The page of this job's run. */
  readonly runUrl: string;
  /** The newest commit of the pull request's branch. */
  latestCommit(): Promise<string>;
  /** The comments that this job's account wrote. */
  ownComments(): AsyncIterable<Comment>;
  addComment(body: string): Promise<unknown>;
  editComment(id: number, body: string): Promise<unknown>;
}

export interface Comment {
  readonly id: number;
  readonly body: string;
}
