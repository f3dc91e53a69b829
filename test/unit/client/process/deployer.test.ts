import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { identifyDeployer } from "../../../../client/process/deployer";

test("a GitHub run without git is known by its variables, and by who ran it again", async () => {
  const env = {
    ...{ PATH: "", GITHUB_ACTOR: "ada", GITHUB_TRIGGERING_ACTOR: "grace", GITHUB_SHA: "8d04e7c5" },
    ...{ GITHUB_SERVER_URL: "https://git.example.com", GITHUB_REPOSITORY: "acme/infra", GITHUB_RUN_ID: "12" },
  };
  expect(await identifyDeployer(os.tmpdir(), os.tmpdir(), env)).toEqual({
    by: "grace",
    commit: "8d04e7c5",
    ciRun: "https://git.example.com/acme/infra/actions/runs/12",
  });
});

test("without git and CI, only the login is known", async () => {
  expect(await identifyDeployer(os.tmpdir(), os.tmpdir(), { PATH: "", USER: "ada" })).toEqual({
    by: `ada@${os.hostname()}`,
  });
});

test("the commit is the project's, also where the output is elsewhere, as in a sandbox", async () => {
  const project = fs.mkdtempSync(path.join(os.tmpdir(), "deployer-"));
  const git = (...args: string[]) => execFileSync("git", args, { cwd: project, encoding: "utf8" }).trim();
  git("init", "--quiet");
  git("config", "user.email", "ada@example.com");
  git("-c", "user.name=Ada", "-c", "commit.gpgsign=false", "commit", "--allow-empty", "--message=Start");
  const deployer = await identifyDeployer(project, path.join(os.tmpdir(), "out"), { PATH: process.env.PATH });
  expect(deployer).toEqual({ by: "ada@example.com", commit: git("rev-parse", "HEAD"), hasUncommittedChanges: false });
  fs.rmSync(project, { recursive: true });
});
