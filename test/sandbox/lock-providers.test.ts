import fs from "node:fs";
import path from "node:path";
import { terraformConfiguration } from "../../sandbox/environment";
import { Project } from "../support/project";
import { newTenant, succeed } from "../support/sandbox";
import { scratchDirectory, scratchFile } from "../support/synth";

// Locking and installing only hash a provider's files, so this mirror's providers are a line of text for each system.

const LOCK = ".terraform.lock.hcl";
const SYSTEMS = ["linux_amd64", "linux_arm64", "darwin_amd64", "darwin_arm64", "windows_amd64"];
const mirror = scratchDirectory();
let project: Project;
let outside: NodeJS.ProcessEnv;

function publish(provider: string, version: string, contents = "as released") {
  for (const system of SYSTEMS) {
    const folder = path.join(mirror, "registry.terraform.io", provider, version, system);
    fs.mkdirSync(folder, { recursive: true });
    const file = path.join(folder, `terraform-provider-${path.basename(provider)}`);
    fs.writeFileSync(file, `${system} ${contents}`, { mode: 0o700 });
  }
}

/** Outside the sandbox, a stack's own settings count. So they name the sandbox's servers themselves. */
function declare(providerVersion: string) {
  const { server, issuer, clientId, kubeconfig, state } = project.tenant.settings;
  project.write(`for (const name of ["dev", "prod"]) new lib.TenantStack(app, name, {
    ...props, state: ${JSON.stringify(state)}, providerVersion: name === "dev" ? "~> 2.1" : "${providerVersion}",
    connection: lib.Connection.oidc(${JSON.stringify({ server, issuer, clientId, kubeconfig })}),
  });`);
}

const synthesize = (env: NodeJS.ProcessEnv) =>
  succeed(
    project.tenant.run(process.execPath, ["main.js"], {
      cwd: project.directory,
      env: { ...env, CDKTF_OUTDIR: project.outdir },
    }),
  );
const folderOf = (stack: string) => path.join(project.outdir, "stacks", stack);
const install = (stack: string) =>
  project.tenant.run("terraform", ["init", "-backend=false", "-no-color"], { cwd: folderOf(stack), env: outside });

beforeAll(async () => {
  project = new Project(await newTenant());
  outside = {
    DEVSPACE_SANDBOX: undefined,
    TF_CLI_CONFIG_FILE: scratchFile("terraform.rc", terraformConfiguration(mirror)),
    TF_CLI_ARGS_providers_lock: `-fs-mirror=${mirror}`,
  };
  publish("alekc/kubectl", "2.1.3");
  publish("alekc/kubectl", "2.4.1");
  publish("hashicorp/external", "2.4.0");
  publish("hashicorp/null", "3.2.4");
  declare("2.1.3");
});

test("the lock file has the version that all stacks allow, with a checksum for each system", async () => {
  await succeed(project.cli(["lock-providers"], { env: outside }));
  const lock = fs.readFileSync(path.join(project.directory, LOCK), "utf8");
  const [entry] = /provider "registry.terraform.io\/alekc\/kubectl" \{[^}]+\}/.exec(lock)!;
  expect(entry).toMatch(/version += "2.1.3"/);
  expect(entry.match(/"h1:/g)).toHaveLength(SYSTEMS.length);
});

test("a sandbox neither writes nor uses it", async () => {
  expect((await project.cli(["lock-providers"])).stderr).toContain("run this outside it");
  await synthesize({});
  expect(fs.existsSync(path.join(folderOf("dev"), LOCK))).toBe(false);
});

test("plain Terraform installs the pinned version, and refuses a provider that has changed", async () => {
  await synthesize(outside);
  expect(await succeed(install("dev"))).toContain("Installed alekc/kubectl v2.1.3");
  publish("alekc/kubectl", "2.1.3", "changed");
  const { code, stderr } = await install("prod");
  expect([code, stderr]).toEqual([1, expect.stringMatching(/doesn't match any of the checksums/)]);
});

test("a command goes by the project's lock file, not by an older copy, and says when that is out of date", async () => {
  fs.writeFileSync(path.join(folderOf("prod"), LOCK), "");
  declare("2.4.1");
  const { code, stderr } = await project.cli(["deploy", "prod", "--auto-approve"], { env: outside });
  expect([code, stderr]).toEqual([1, expect.stringContaining("Run `cdktf-devspace lock-providers`")]);
});
