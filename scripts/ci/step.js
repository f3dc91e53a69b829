// What the steps of the workflows in .github/workflows share.
const { spawnSync } = require("node:child_process");
const { randomUUID } = require("node:crypto");
const fs = require("node:fs");
const { renderMarkdown } = require("../../dist/cli/diff/markdown");
const { renderText } = require("../../dist/cli/diff/text");
const { reportFailure } = require("../../dist/cli/failure");
const { printResult, stdoutPaint } = require("../../dist/cli/terminal");
const { TOKEN_VARIABLE } = require("../../dist/platform/stack-description");
const { UserError } = require("../../dist/platform/user-error");

/** Runs a step, which returns whether it succeeded. */
function step(usage, work) {
  Object.assign(process.env, { CHECKPOINT_DISABLE: "1", DISABLE_VERSION_CHECK: "1" });
  // The runner obeys lines that start with "::", which text from the cluster could do.
  const resume = randomUUID();
  console.log(`::stop-commands::${resume}`);
  const run = async (args) => {
    if (args.length !== work.length || args.includes("")) throw new UserError(`usage: ${usage}`);
    process.exitCode = (await work(...args)) ? 0 : 1;
  };
  run(process.argv.slice(2))
    .catch(reportFailure)
    .finally(() => console.log(`::${resume}::`));
}

/** GitHub passes a secret that is not set as empty text. Without a token, the login would wait for a person. */
function requireToken() {
  const name = `TF_VAR_${TOKEN_VARIABLE}`;
  if (process.env[name]) return;
  throw new UserError(`the secret ${name} is not set for this job's environment; see docs/pull-requests.md`);
}

/** Whether a cdktf command succeeded. */
function cdktf(args, env = {}) {
  const command = [require.resolve("cdktf-cli/bundle/bin/cdktf"), ...args, "--no-color"];
  const options = { stdio: ["ignore", "inherit", "inherit"], env: { ...process.env, ...env } };
  return spawnSync(process.execPath, command, options).status === 0;
}

/** The report of `cdktf-devspace diff`, which also goes to the log and the job's summary. Nothing if that failed. */
function diff(stack, ...flags) {
  const command = [require.resolve("../../dist/cli/main"), "diff", stack, "--format=json", ...flags];
  const options = { stdio: ["ignore", "pipe", "inherit"], encoding: "utf8", maxBuffer: Infinity };
  const { status, stdout } = spawnSync(process.execPath, command, options);
  if (status !== 0) return undefined;
  const report = JSON.parse(stdout);
  printResult(renderText(report, stdoutPaint()));
  if (process.env.GITHUB_STEP_SUMMARY) fs.appendFileSync(process.env.GITHUB_STEP_SUMMARY, renderMarkdown([report]));
  return report;
}

module.exports = { cdktf, diff, requireToken, step };
