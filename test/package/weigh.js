// `node weigh.js TARBALL`: fails if installing the package adds too many packages, or too few for its own code to load.
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const { isBuiltin } = require("node:module");
const os = require("node:os");
const path = require("node:path");

const LIMIT = 55;
/** An import as the compiler writes it. */
const IMPORT = /(?<![.\w])(?:require|import)\("([^"]+)"\)/g;

const project = fs.mkdtempSync(path.join(os.tmpdir(), "weigh-"));
process.on("exit", () => fs.rmSync(project, { recursive: true }));
const readJson = (file) => JSON.parse(fs.readFileSync(path.join(project, file), "utf8"));

// --legacy-peer-deps leaves the peers out.
const flags = ["--legacy-peer-deps", "--no-audit", "--no-fund", "--loglevel=error"];
execFileSync("npm", ["install", "--prefix", project, ...flags, path.resolve(process.argv[2])]);
const installed = Object.keys(readJson("package-lock.json").packages).filter(Boolean);
console.log(`the install adds ${installed.length} packages, peers aside; the limit is ${LIMIT}`);
assert.ok(installed.length <= LIMIT, `too many packages:\n${installed.join("\n")}`);

// In the checkout, an import of a development dependency works and so goes unnoticed.
const { dependencies, peerDependencies } = readJson("node_modules/cdktf-devspace/package.json");
const declared = Object.keys({ ...dependencies, ...peerDependencies });
const isInstalled = (name) =>
  name.startsWith(".") || isBuiltin(name) || declared.some((dependency) => `${name}/`.startsWith(`${dependency}/`));
const dist = path.join(project, "node_modules/cdktf-devspace/dist");
const undeclared = fs
  .readdirSync(dist, { recursive: true })
  .filter((file) => file.endsWith(".js"))
  .flatMap((file) =>
    [...fs.readFileSync(path.join(dist, file), "utf8").matchAll(IMPORT)]
      .filter(([, name]) => !isInstalled(name))
      .map(([, name]) => `${file}: ${name}`),
  );
assert.deepEqual(undeclared, [], "the package imports what it does not depend on");
