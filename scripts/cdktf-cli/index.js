// cdktf's CLI is archived, and runs Terraform through a native module that has no binaries for Node after 22.
const { spawnSync } = require("node:child_process");

const LOAD_NATIVE_MODULE = `require("node:module").createRequire(require.resolve("cdktf-cli/package.json"))("@cdktf/node-pty-prebuilt-multiarch")`;

/** Why cdktf's CLI cannot run here, or `undefined` if it can. */
function cdktfCliObstacle() {
  // In a process of its own, because a failed load prints a stack trace.
  const { status } = spawnSync(process.execPath, ["--eval", LOAD_NATIVE_MODULE], { cwd: __dirname, stdio: "ignore" });
  const here = `Node ${process.versions.node} on ${process.platform}-${process.arch}`;
  return status === 0 ? undefined : `cdktf's CLI could not be installed for ${here}. It has binaries up to Node 22.`;
}

module.exports = { cdktfCliObstacle };
