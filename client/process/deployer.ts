import { execFile } from "node:child_process";
import { hostname } from "node:os";
import { relative, sep } from "node:path";
import { promisify } from "node:util";
import { withoutUserInfo } from "../../core/basics/secret-text";
import type { Deployer } from "../../core/contract/memory";

const GIT_TIMEOUT_MS = 10_000;

/** Who runs this process, and from which code. `output` is the project's cdktf.out. This never fails. */
export async function identifyDeployer(project: string, output: string, env = process.env): Promise<Deployer> {
  const git = (...args: string[]): Promise<string | undefined> =>
    promisify(execFile)("git", ["--no-optional-locks", ...args], { cwd: project, env, timeout: GIT_TIMEOUT_MS }).then(
      ({ stdout }) => stdout.trim(),
      () => undefined,
    );
  // cdktf.out is no change, even where git does not ignore it. Git refuses a path outside its repository.
  const excluded = output.startsWith(project + sep) ? [`:(exclude,literal)${relative(project, output)}`] : [];
  const [email, commit, edits] = await Promise.all([
    git("config", "user.email"),
    git("rev-parse", "--verify", "HEAD"),
    git("status", "--porcelain", "--untracked-files=normal", "--", ":/", ...excluded),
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
