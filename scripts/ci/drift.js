// Fails if a stack has drifted. Code that merely waits for its deploy is no failure.
const { UserError } = require("../../dist/platform/user-error");
const { countOf } = require("../../dist/platform/wording");
const { diff, requireToken, step } = require("./step");

step("drift.js STACK", (stack) => {
  requireToken();
  const report = diff(stack);
  if (!report || report.drift.length === 0) return report !== undefined;
  const remedy = "put the edits into the code, or undo them";
  throw new UserError(`${countOf(report.drift.length, "object")} of ${stack} changed outside Terraform; ${remedy}`);
});
