import os from "node:os";
import { identifyDeployer } from "../../../../client/process/deployer";

test("a GitHub run without git is known by its variables, and by who ran it again", async () => {
  const env = {
    ...{ PATH: "", GITHUB_ACTOR: "ada", GITHUB_TRIGGERING_ACTOR: "grace", GITHUB_SHA: "8d04e7c5" },
    ...{ GITHUB_SERVER_URL: "https://git.example.com", GITHUB_REPOSITORY: "acme/infra", GITHUB_RUN_ID: "12" },
  };
  expect(await identifyDeployer(os.tmpdir(), env)).toEqual({
    by: "grace",
    commit: "8d04e7c5",
    ciRun: "https://git.example.com/acme/infra/actions/runs/12",
  });
});

test("without git and CI, only the login is known", async () => {
  expect(await identifyDeployer(os.tmpdir(), { PATH: "", USER: "ada" })).toEqual({ by: `ada@${os.hostname()}` });
});
