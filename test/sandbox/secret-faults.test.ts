import fs from "node:fs";
import path from "node:path";
import { resource } from "@cdktf/provider-null";
import fc from "fast-check";
import { NATS, Secret } from "../../constructs";
import type { Faults } from "../../sandbox/cloud/faults";
import { newDeployment } from "../support/deployment";
import { Project } from "../support/project";
import { eventually, newTenant, succeed, type Tenant } from "../support/sandbox";
import { markers, shows } from "../support/secret-forms";

// Plain `cdktf deploy` of one object for each fault of the sandbox. Where a fault has a message, it quotes every password.

const [first, second, inText] = fc.sample(markers, { seed: 24, numRuns: 3 });
const quoting = (...secrets: string[]) => `cannot use ${secrets.join(" or ")}`;

/** The type makes a new fault a compile error until it is here. The last two apply only to clusters. */
const faultsQuoting = (message: string): Required<Faults> => ({
  ...{
    refuse: message,
    fail: message,
    slow: Infinity,
    stale: Infinity,
    slowSecrets: Infinity,
    slowWorkloads: Infinity,
  },
  ...{ slowDelete: 1, interval: 1, holdRollout: ["web"], holdNodes: true },
});
const NAMES = Object.keys(faultsQuoting("")).map((fault) => fault.toLowerCase());

let tenant: Tenant;
let project: Project;
const output: string[] = [];

async function setFaults(message: string, except?: keyof Faults) {
  for (const [fault, value] of Object.entries(faultsQuoting(message))) {
    if (fault === except) await tenant.liftFaults("NATS", fault.toLowerCase());
    else await tenant.setFaults("NATS", fault.toLowerCase(), { [fault]: value });
  }
}

async function run(running: ReturnType<Project["cli"]>) {
  const { code, stdout, stderr } = await running;
  output.push(stdout + stderr);
  return { code, text: (stdout + stderr).replace(/\s*\n\S*\s*│?\s*/g, " ") };
}

const envWith = (password: string) => ({ env: { TF_VAR_password: password, TF_VAR_token: inText } });
const deploy = (password: string) => run(project.cdktf(["deploy", "--auto-approve"], envWith(password)));
const passwordOf = async (name: string) => (await tenant.get("NATS", name))?.spec.users.app.password;

beforeAll(async () => {
  tenant = await newTenant();
  project = new Project(tenant).write(`
    const stack = new lib.TenantStack(app, "prod", { ...props, protect: false, readyTimeout: "2s" });
    const users = { app: { password: lib.Secret.variable("password") } };
    const config = { merge: { server_tags: ["token " + lib.Secret.variable("token")] } };
    for (const name of ${JSON.stringify(NAMES)}) new lib.NATS(stack, name, { users, config });`);
});

afterEach(() => {
  expect([first, second, inText].filter((marker) => shows(output.join(), marker))).toEqual([]);
});

test("a create shows no password, whatever the platform does", async () => {
  await setFaults(quoting(first, inText));
  expect(await deploy(first)).toMatchObject({
    code: 1,
    text: expect.stringContaining(quoting("(secret)", "(secret)")),
  });
  expect([await passwordOf("refuse"), await passwordOf("slow")]).toEqual([undefined, first]);
  // A saved plan and errored.tfstate are in this folder.
  expect(fs.statSync(path.join(project.outdir, "stacks/prod")).mode & 0o077).toBe(0);

  await tenant.liftFaults("NATS", "refuse");
  await tenant.ready("NATS", "fail", "False");
  expect(await deploy(first)).toMatchObject({
    code: 1,
    text: expect.stringMatching(/NATS\/fail.*cannot use \(secret\)/),
  });
});

test("an update shows neither the new password nor the previous one, and is sent once", async () => {
  const [message, masked] = [quoting(first, second, inText), quoting("(secret)", "(secret)", "(secret)")];
  await setFaults(message);
  const patches = () =>
    tenant
      .audit()
      .filter(
        ({ verb, objectRef }) => verb === "patch" && objectRef?.resource === "natses" && objectRef.name === "slow",
      );
  const earlier = patches().length;
  expect(await deploy(second)).toMatchObject({ code: 1, text: expect.stringContaining(masked) });
  expect([await passwordOf("refuse"), await passwordOf("slow")]).toEqual([first, second]);
  // One notes the previous password's fingerprint, and one is the update.
  expect(patches().length - earlier).toBe(2);

  await setFaults(message, "refuse");
  await eventually(async () => JSON.stringify((await tenant.get("NATS", "fail")).status).includes(second));
  expect(await deploy(second)).toMatchObject({ code: 1, text: expect.stringContaining(masked) });
  expect((await run(project.cli(["status", "prod"], envWith(second)))).text).toContain(masked);
});

test("a deploy of other objects, or a refresh, does not write a new password", async () => {
  const options = { ...envWith(first), cwd: path.join(project.outdir, "stacks/prod") };
  for (const flag of ["-refresh-only", "-target=kubectl_manifest.nats_interval"]) {
    output.push(await succeed(tenant.run("terraform", ["apply", "-auto-approve", flag], options)));
  }
  expect([await passwordOf("interval"), await passwordOf("slow")]).toEqual([first, second]);
});

test("a destroy that the API refuses shows no password", async () => {
  await tenant.setFaults("NATS", "refuse", { refuse: quoting(first, second) });
  const options = { ...envWith(second), cwd: path.join(project.outdir, "stacks/prod") };
  const args = ["destroy", "-auto-approve", "-no-color", "-target=kubectl_manifest.nats_refuse"];
  const masked = expect.stringContaining(quoting("(secret)", "(secret)"));
  expect(await run(tenant.run("terraform", args, options))).toMatchObject({ code: 1, text: masked });
});

test("a password that is known only during the apply is written in the same way, also by OpenTofu", async () => {
  const deployment = await newDeployment("tofu");
  const declare = (run: string) =>
    deployment.synth((stack) => {
      const { id } = new resource.Resource(stack, "generator", { triggers: { run } });
      new NATS(stack, "bus", { users: { app: { password: Secret.fromToken(id) } } });
    });
  await declare("first").deploy();
  expect((await deployment.plan()).code).toBe(0);

  await deployment.tenant.setFaults("NATS", "bus", { refuse: "not now" });
  const { code, text } = await declare("second").apply();
  expect([code, text]).toEqual([1, expect.stringMatching(/NATS\/bus: [^{]*not now/)]);
  expect(text).not.toContain("last-applied");
});
