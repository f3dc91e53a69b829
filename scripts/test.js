// `npm test [-- JEST ARGUMENTS]`: runs every suite that this machine can, and names those that it cannot.
const fs = require("node:fs");
const { cdktfCliObstacle } = require("./cdktf-cli");
const { install } = require("./install");

function sandboxSuites() {
  const files = fs.readdirSync("test/sandbox", { recursive: true }).filter((file) => file.endsWith(".test.ts"));
  return files.sort().map((file) => `test/sandbox/${file}`);
}

/** A suite starts cdktf's CLI through `Project.cdktf`. */
function usesCdktfCli(suite) {
  return fs.readFileSync(suite, "utf8").includes(".cdktf(");
}

function reportLeftOut(suites, obstacle, { failsInCi }) {
  const report = () => {
    console.error([`\nThese suites were left out: ${obstacle}`, ...suites].join("\n  "));
    if (!failsInCi || !process.env.CI) return;
    console.error("CI is set, so that is a failure.");
    process.exitCode = 1;
  };
  // Register the handler late, so that it runs after jest's summary and its exit code wins.
  process.once("beforeExit", () => process.on("exit", report));
}

install().then((noSandbox) => {
  const args = process.argv.slice(2);
  const noCli = cdktfCliObstacle();
  if (noSandbox) {
    args.push("--ignoreProjects", "sandbox");
    reportLeftOut(sandboxSuites(), noSandbox, { failsInCi: true });
  } else if (noCli) {
    const suites = sandboxSuites().filter(usesCdktfCli);
    args.push("--testPathIgnorePatterns", ...suites);
    reportLeftOut(suites, noCli, { failsInCi: false });
  }
  return require("jest").run(args);
});
