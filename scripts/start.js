// `npm start`: deploys dev to a sandbox, or where none can run, synthesizes every environment.
const { cdktf, install } = require("./install");

async function start() {
  const obstacle = await install();
  if (obstacle) {
    cdktf("synth");
    console.error(`Every environment is synthesized and checked. Nothing was deployed: ${obstacle}`);
    return;
  }
  const deploy = [process.execPath, require.resolve("./start-deploy")];
  process.exitCode = await require("../dist/cli/sandbox/run").runInSandbox(deploy, {});
}

start().catch((error) => require("../dist/cli/failure").reportFailure(error));
