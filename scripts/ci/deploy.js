// Deploys the stacks of one environment, whose names are given as one argument with spaces between them.
const { cdktf, requireToken, step } = require("./step");

step('deploy.js "STACK..."', (stacks) => {
  requireToken();
  return cdktf(["deploy", ...stacks.trim().split(/\s+/), "--auto-approve"]);
});
