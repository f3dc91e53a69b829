// `npm test [-- JEST ARGUMENTS]`: runs every suite that this machine can.
const fs = require("node:fs");
const { install } = require("./install");

function reportSkipped(obstacle) {
  const files = fs.readdirSync("test/sandbox", { recursive: true }).filter((file) => file.endsWith(".test.ts"));
  console.error(`\nThese suites did not run: ${obstacle}`);
  for (const file of files.sort()) console.error(`  test/sandbox/${file}`);
  if (process.env.CI) {
    console.error("CI is set, so that is a failure.");
    process.exitCode = 1;
  }
}

install().then((obstacle) => {
  const args = process.argv.slice(2);
  if (obstacle) {
    args.push("--ignoreProjects", "sandbox");
    // Added late, so that it follows jest's summary and has the last word on the exit code.
    process.once("beforeExit", () => process.on("exit", () => reportSkipped(obstacle)));
  }
  return require("jest").run(args);
});
