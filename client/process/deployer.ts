import { execFile } from "node:child_process";
import { hostname } from "node:os";
import { promisify } from "node:util";
import { withoutUserInfo } from "../../core/basics/secret-text";
import type { Deployer } from "../../core/contract/memory";

const GIT_TIMEOUT_MS = 10_000;

/** Who runs this process, and from which code. `directory` is a stack's, two levels inside cdktf.out. This never fails. */
export async function identifyDeployer(directory: string, env = process.env): Promise<Deployer> {
  const git = (...args: string[]): Promise<string | undefined> =>
    promisify(execFile)("git", ["--no-optional-locks", ...args], { cwd: directory, env, timeout: GIT_TIMEOUT_MS }).then(
      ({ stdout }) => stdout.trim(),
      () => undefined,
    );
  const [email, commit, edits] = await Promise.all([
    git("config", "user.email"),
    git("rev-parse", "--verify", "HEAD"),
    // cdktf.out is no change, even where git does not ignore it.
    git("status", "--porcelain", "--untracked-files=normal", "--", ":/", ":(exclude)../.."),
  ]);
  const inCi = env.GITHUB_TRIGGERING_ACTOR || env.GITHUB_ACTOR || env.GITLAB_USER_LOGIN;
  const ciRun = findCiRun(env);
  return {
    by: inCi || email || `${env.USER || env.USERNAME || "unknown"}@${hostname()}`,
    // A CI job's image may have no git.
    commit: commit ?? (env.GITHUB_SHA || env.CI_COMMIT_SHA || undefined),
    hasUncommittedChanges: commit === undefined || edits === undefined ? undefined : edits !== "",
    ciRun: ciRun && withoutUserInfo(ciRun),
  };
}

function findCiRun(env: NodeJS.ProcessEnv): string | undefined {
  const { GITHUB_SERVER_URL: server, GITHUB_REPOSITORY: repository, GITHUB_RUN_ID: run } = env;
  return server && repository && run ? `${server}/${repository}/actions/runs/${run}` : env.CI_JOB_URL || undefined;
}
