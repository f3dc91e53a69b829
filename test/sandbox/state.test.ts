import fs from "node:fs";
import path from "node:path";
import { GetObjectCommand, ListObjectVersionsCommand } from "@aws-sdk/client-s3";
import { Postgres, Secret, type TenantStack } from "../../constructs";
import { Deployment, newDeployment } from "../support/deployment";
import { eventually } from "../support/sandbox";

const database = (size: string) => (stack: TenantStack) =>
  new Postgres(stack, "db", { size, users: { app: { password: Secret.variable("pw") } } });

async function storedState({ tenant }: Deployment) {
  const where = { Bucket: tenant.bucket, Key: `acme-state/${tenant.name}/test.tfstate` };
  const object = await tenant.s3().send(new GetObjectCommand(where));
  const { Versions = [] } = await tenant.s3().send(new ListObjectVersionsCommand({ Bucket: where.Bucket }));
  return {
    encryption: object.ServerSideEncryption,
    text: await object.Body!.transformToString(),
    versions: Versions.filter(({ Key }) => Key === where.Key).length,
  };
}

test("state is encrypted and versioned in the bucket, and a second deploy is locked out", async () => {
  const deployment = (await newDeployment()).synth(database("10Gi"));
  const { tenant } = deployment;
  deployment.env.TF_VAR_pw = "marker-password";
  await deployment.deploy();
  const first = await storedState(deployment);
  expect(first).toMatchObject({ encryption: "AES256", text: expect.stringContaining("postgres_db") });
  expect(fs.readdirSync(deployment.directory).filter((file) => file.includes("tfstate"))).toEqual([]);

  await tenant.setFaults("Postgres", "db", { slow: Infinity });
  const running = await deployment.synth(database("20Gi")).start(["apply", "-auto-approve"]);
  await eventually(() => deployment.progress.includes("is not ready"));
  const second = await deployment.apply();
  expect(second).toMatchObject({ code: 1, text: expect.stringContaining("Error acquiring the state lock") });

  await tenant.liftFaults("Postgres", "db");
  expect((await running.result).code).toBe(0);
  expect((await storedState(deployment)).versions).toBeGreaterThan(first.versions);
});

test("OpenTofu's passphrase hides existing state from the store, and nothing falls back to plain text", async () => {
  const deployment = (await newDeployment("tofu")).synth(database("10Gi"));
  deployment.env = { TF_VAR_pw: "marker-password", TF_VAR_phrase: "sixteen characters or more" };
  const encrypted = (readPlaintext?: boolean) => ({
    state: { bucket: "acme-state", encryption: { passphrase: Secret.variable("phrase"), readPlaintext } },
  });
  await deployment.deploy();
  expect((await storedState(deployment)).text).toContain("marker-password");

  expect((await deployment.synth(database("10Gi"), encrypted()).plan()).code).toBe(1);
  await deployment.synth(database("10Gi"), encrypted(true)).deploy();
  const { text } = await storedState(deployment);
  expect(text).toContain("encrypted_data");
  expect(text).not.toContain("marker-password");

  // The check of owners reads the state too, and must find a passphrase that only a variable file has.
  const variableFile = path.join(deployment.directory, "terraform.tfvars");
  fs.writeFileSync(variableFile, `phrase = "${deployment.env.TF_VAR_phrase}"\n`);
  deployment.synth(database("10Gi"), encrypted());
  expect((await deployment.plan({ env: { TF_VAR_phrase: undefined } })).code).toBe(0);
  fs.rmSync(variableFile);

  expect((await deployment.plan({ env: { TF_VAR_phrase: "another sixteen characters" } })).code).toBe(1);
  const onTerraform = await deployment.tenant.run("terraform", ["validate", "-no-color"], {
    cwd: deployment.directory,
  });
  expect(onTerraform).toMatchObject({ code: 1, stderr: expect.stringContaining("encryption") });
});

// .ci/run installs these, and names the folder that has one prefix for each version.
const OLD_TERRAFORM = process.env.OLD_TERRAFORM;

(OLD_TERRAFORM ? test : test.skip).each(["1.5", "1.9"] as const)(
  "Terraform %s deploys only by explicit choice, and still protects",
  async (version) => {
    const deployment = await newDeployment(path.join(OLD_TERRAFORM!, version, "bin", "terraform"));
    deployment.env = { TF_VAR_pw: "marker-password", TERRAFORM_BINARY_NAME: deployment.engine };
    await expect(deployment.synth(database("10Gi")).plan()).rejects.toThrow("Unsupported Terraform Core version");

    const old = { state: { bucket: "acme-state", oldTerraform: version } };
    await deployment.synth(database("10Gi"), old).deploy();
    expect((await storedState(deployment)).encryption).toBe("AES256");
    expect((await deployment.plan()).code).toBe(0);
    expect((await deployment.synth(() => {}, old).plan()).text).toContain("Postgres/db: would be deleted with");
    await deployment.synth(() => {}, { ...old, allowDestroy: ["Postgres/db"] }).deploy();
    expect(await deployment.tenant.get("Postgres", "db")).toBeUndefined();
  },
);
