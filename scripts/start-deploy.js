// The part of `npm start` that runs inside the sandbox.
const { execFileSync } = require("node:child_process");
const { stringify } = require("yaml");
const { printResult, printable, table } = require("../dist/client/process/terminal");
const { findKind } = require("../dist/core/platform/catalogue");
const { API_GROUP } = require("../dist/core/platform/devspace");
const { SANDBOX_VARIABLE } = require("../dist/core/contract/sandbox-settings");
const { literalSecretPaths } = require("../dist/core/platform/spec");
const { withValueAt } = require("../dist/core/basics/values");
const { mustRun } = require("./install");

function kubectl(...args) {
  return execFileSync("kubectl", args, { encoding: "utf8", maxBuffer: Infinity }).trim();
}

function liveObjects() {
  const kinds = kubectl("api-resources", `--api-group=${API_GROUP}`, "--output=name").split("\n");
  const tenants = kubectl("config", "get-contexts", "--output=name").split("\n");
  return tenants.flatMap((tenant) => JSON.parse(kubectl("get", kinds.join(), "--context", tenant, "-o=json")).items);
}

function asYaml({ apiVersion, kind, metadata: { name, namespace }, spec }) {
  const secrets = literalSecretPaths(findKind(kind), spec, "any");
  const masked = secrets.reduce((rest, secret) => withValueAt(rest, secret, "(sensitive value)"), spec);
  return stringify({ apiVersion, kind, metadata: { name, namespace }, spec: masked }, { version: "1.1" });
}

function asRow({ kind, metadata, status }) {
  const ready = status?.conditions?.find(({ type }) => type === "Ready");
  return [metadata.namespace, kind, metadata.name, ready?.status ?? "Unknown"];
}

if (!process.env[SANDBOX_VARIABLE]) {
  console.error("error: outside a sandbox this would deploy to the real cloud without asking. Run npm start.");
  process.exit(1);
}

mustRun(process.execPath, [require.resolve("../dist/cli/main"), "deploy", "dev", "--auto-approve"]);
const objects = liveObjects();
printResult(`\nRead back from the sandbox's API:\n\n${printable(objects.map(asYaml).join("---\n"))}\n`);
printResult(table([["TENANT", "KIND", "NAME", "READY"], ...objects.map(asRow)]));
