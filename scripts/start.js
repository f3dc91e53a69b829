// `npm start`: deploys dev to a sandbox, or where none can run, synthesizes every environment.
const { cdktfCliObstacle } = require("./cdktf-cli");
const { install } = require("./install");

async function start() {
  const obstacle = await install();
  if (obstacle) {
    await require("../dist/client/app/synthesize").synthesizeApp();
    console.error(`Every environment is synthesized and checked. Nothing was deployed: ${obstacle}`);
  } else {
    const deploy = [process.execPath, require.resolve("./start-deploy")];
    process.exitCode = await require("../dist/cli/sandbox/run").runInSandbox(deploy, {});
  }
  const noCli = cdktfCliObstacle();
  if (noCli) console.error(`\nLeft out: ${noCli} Use \`npx cdktf-devspace\` in place of \`npx cdktf\`.`);
}

start().catch((error) => require("../dist/client/process/failure").reportFailure(error));
