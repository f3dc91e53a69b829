// What `npm start` and `npm test` need first. Plain JavaScript, since nothing may be installed yet.
const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { dependencies, devDependencies } = require("../package.json");

const ROOT = path.join(__dirname, "..");

/** Runs a command from the project's root, and ends this process if it fails. */
function mustRun(command, args) {
  const { status, error } = spawnSync(command, args, { cwd: ROOT, stdio: "inherit" });
  if (error) console.error(`error: could not run ${command}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

function npm(...args) {
  // On Windows `npm` is a batch file, which cannot be started without a shell.
  const script = process.env.npm_execpath;
  if (script?.endsWith("npm-cli.js")) mustRun(process.execPath, [script, ...args]);
  else mustRun("npm", args);
}

function installAndBuild() {
  // npm writes its hidden lock file last, so an interrupted install lacks it.
  const needed = [".package-lock.json", ...Object.keys({ ...dependencies, ...devDependencies })];
  if (needed.every((entry) => fs.existsSync(path.join(ROOT, "node_modules", entry)))) {
    npm("run", "--silent", "build");
  } else {
    console.error("Installing the project's packages and building it");
    npm("ci", "--include=dev");
    if (!fs.existsSync(path.join(ROOT, "dist"))) npm("run", "--silent", "build");
  }
}

/** Installs all that is missing. Returns why the sandbox cannot run, if it cannot. */
async function install() {
  process.chdir(ROOT);
  Object.assign(process.env, { CHECKPOINT_DISABLE: "1", DISABLE_VERSION_CHECK: "1" });
  installAndBuild();
  try {
    await require("../dist/sandbox/tools").installTools(console.error);
    return undefined;
  } catch (error) {
    if (error.name !== "UserError") throw error;
    return error.message;
  }
}

module.exports = { install, mustRun };
