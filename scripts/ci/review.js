// Plans one stack with `cdktf diff`, and saves its report for comment.js. Fails where the deploy would.
const fs = require("node:fs");
const path = require("node:path");
const { readProject } = require("../../dist/cli/stack/project");
const { cdktf, diff, requireToken, step } = require("./step");

step("review.js STACK FOLDER", (stack, folder) => {
  fs.mkdirSync(folder, { recursive: true });
  const save = (result) => fs.writeFileSync(path.join(folder, `${stack}.json`), JSON.stringify(result));
  save({ stack, failed: true });
  requireToken();

  const plan = path.join(readProject().outdir, "stacks", stack, "plan");
  fs.rmSync(plan, { force: true });
  try {
    // With no lock, a review needs only read access to the state, and can neither block a deploy nor leave a lock behind.
    const isPlanned = cdktf(["diff", stack], { TF_CLI_ARGS_plan: "-lock=false" });
    const report = fs.existsSync(plan) ? diff(stack, "--plan", plan) : diff(stack);
    // A cluster that the same deploy creates is no fault.
    const isDeployable = isPlanned || report?.cluster?.exists === false;
    if (report && (isDeployable || report.refused)) save(report);
    return report !== undefined && isDeployable;
  } finally {
    // It has every secret in clear.
    fs.rmSync(plan, { force: true });
  }
});
