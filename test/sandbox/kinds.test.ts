import * as library from "../../constructs";
import { PLATFORMS, releaseOf } from "../../core/platform/releases";
import { Deployment, newDeployment } from "../support/deployment";
import { examplesOn } from "../support/examples";
import { cli } from "../support/review";
import { newTenant, startSandbox, succeed } from "../support/sandbox";

describe.each(PLATFORMS)("on %s", (platform) => {
  let own;
  let deployment: Deployment;
  // Tenant and KubernetesNodes need this role.
  const asSuperAdmin = { user: "super-admin" } as const;

  beforeAll(async () => {
    // The shared sandbox serves all that 1.4 does.
    own = releaseOf(platform) === "1.4" ? undefined : await startSandbox({ platform });
    deployment = new Deployment(await (own?.newTenant() ?? newTenant()));
  });
  afterAll(() => own?.stop());

  if (releaseOf(platform) !== "1.4") {
    test("a stack with a VirtualMachine for the default platform is told which one to set", async () => {
      deployment.synth((stack) => new library.VirtualMachine(stack, "bastion"));
      const refusal = new RegExp(
        `does not serve the kind VirtualMachine.+platform: "${platform}"\\s+On a later platform`,
        "s",
      );
      expect(await deployment.plan()).toMatchObject({ code: 1, text: expect.stringMatching(refusal) });
      expect(await cli(deployment, ["diff", "test"])).toMatchObject({
        code: 0,
        stdout: expect.stringMatching(refusal),
      });
    });
  }

  test("every kind deploys, and the second plan is empty", async () => {
    const examples = examplesOn(platform);
    deployment.synth(
      (stack) => {
        for (const { kind, name, spec } of examples) new library[kind.kind](stack, name, spec);
        if (platform !== "devspace") new library.VirtualMachine(stack, "bastion", { running: false });
      },
      { platform },
    );
    await deployment.deploy(asSuperAdmin);

    const specOf = async (kind, name) => (await deployment.tenant.get(kind, name))?.spec;
    for (const { kind, name, spec } of examples) expect(await specOf(kind.kind, name)).toMatchObject(spec);
    if (platform !== "devspace") {
      expect(await specOf("VMDisk", "bastion")).toMatchObject({ source: { image: { name: "ubuntu-24.04" } } });
      expect(await specOf("VMInstance", "bastion")).toMatchObject({
        disks: [{ name: "bastion" }],
        runStrategy: "Halted",
      });
    }
    expect(await succeed(deployment.plan(asSuperAdmin))).toContain("No changes.");
  });
});

test("Terraform applies the rules for unquoted YAML to a variable, and does not show it", async () => {
  const users = { api: { password: library.Secret.variable("password") } };
  const deployment = (await newDeployment()).synth((stack) => new library.MariaDB(stack, "db", { users }));
  const planWith = (password) => deployment.plan({ env: { TF_VAR_password: password } });

  const [number, punctuation] = [await planWith("0x1F2E3D"), await planWith("%hunter2 #\u0007\u2028")];
  expect(number.text).toContain("The value of password turns into a number");
  for (const problem of ["starts with punctuation", 'has ": ", " #"', "has a control character", "has a line break"]) {
    expect(punctuation.text).toContain(`The value of password ${problem}`);
  }
  expect(number.text + punctuation.text).not.toMatch(/0x1F2E3D|hunter2/);
  expect((await planWith("pä$s:wörd#1")).text).toContain("Plan:");
});
