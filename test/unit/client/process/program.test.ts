import { runProgram } from "../../../../client/process/program";

// As kubectl starts a login plugin. Node on Windows would end a child that is not detached by itself.
const KUBECTL = `
  const plugin = "console.error('Please visit'); setInterval(() => {}, 1000)";
  const options = { stdio: "inherit", detached: process.platform === "win32" };
  require("node:child_process").spawnSync(process.execPath, ["-e", plugin], options);
`;

test("a program that is stopped takes its plugin with it", async () => {
  // The result comes only when no process holds the pipes any more.
  const result = await runProgram(process.execPath, ["-e", KUBECTL], { timeoutSeconds: 120, stopAt: /Please visit/ });
  expect(result).toEqual({ hasSucceeded: false, stdout: "", stderr: "Please visit\n" });
});
