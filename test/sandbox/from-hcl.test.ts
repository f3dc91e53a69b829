import fs from "node:fs";
import path from "node:path";
import { checkStateContents } from "../../cli/doctor/state-contents";
import { newDeployment } from "../support/deployment";
import { succeed } from "../support/sandbox";
import { inEnvironment, stackOf } from "../support/in-process";
import { cli } from "../support/review";
import { defineOf } from "../unit/core/import/generated";

const PASSWORD = "old-s3cr3t";

/** A configuration in the style of DevSpace's guide. */
const hcl = (tenant: string, kubeconfig: string) => `
terraform {
  required_providers {
    kubectl = { source = "alekc/kubectl", version = "~> 2.0" }
  }
}

provider "kubectl" {
  config_path      = "${kubeconfig}"
  config_context   = "${tenant}"
  load_config_file = true
}

variable "pg_password" {
  sensitive = true
}

resource "kubectl_manifest" "database" {
  yaml_body = <<-YAML
    apiVersion: apps.cozystack.io/v1alpha1
    kind: Postgres
    metadata: { name: app-db, namespace: ${tenant} }
    spec:
      replicas: 2
      size: 10Gi
      users: { appuser: { password: "\${var.pg_password}" } }
      databases: { appdb: { roles: { admin: [appuser] } } }
  YAML
}
`;

test("a stack takes over the HCL's objects and its state, and nothing is made again", async () => {
  const deployment = (await newDeployment()).synth(() => {});
  const { tenant } = deployment;
  const cwd = path.join(tenant.directory, "hcl");
  const old = (...args: string[]) =>
    succeed(tenant.run("terraform", args, { cwd, env: { TF_VAR_pg_password: PASSWORD } }));
  const checkState = () => inEnvironment(tenant.env, () => checkStateContents(stackOf(deployment)));
  fs.mkdirSync(cwd);
  fs.writeFileSync(path.join(cwd, "main.tf"), hcl(tenant.name, tenant.settings.kubeconfig));
  fs.writeFileSync(
    path.join(cwd, "backend.tf.json"),
    JSON.stringify({ terraform: { backend: JSON.parse(deployment.config).terraform.backend } }),
  );
  await old("init");
  await old("apply", "-auto-approve");
  const before = await tenant.get("Postgres", "app-db");

  const { code, variables, adopt } = JSON.parse(await succeed(cli(deployment, ["import", "test", "--format=json"])));
  deployment.env = { [`TF_VAR_${variables[0].name}`]: PASSWORD };
  deployment.synth(defineOf(code), { adopt });
  expect(await checkState()).toMatchObject({
    status: "failed",
    details: ["kubectl_manifest.database is Postgres/app-db"],
  });

  expect(await deployment.apply()).toMatchObject({
    code: 1,
    text: expect.stringContaining("terraform state rm 'kubectl_manifest.database'"),
  });

  await old("state", "rm", "kubectl_manifest.database");
  const output = await deployment.deploy();
  expect(output).toMatch(/0 changed, 0 destroyed/);
  expect(output).not.toContain(PASSWORD);
  const after = await tenant.get("Postgres", "app-db");
  expect([after.metadata.uid, after.spec]).toEqual([before.metadata.uid, before.spec]);
  expect((await deployment.plan()).code).toBe(0);

  // From now on the guard is in the state.
  deployment.synth(() => {});
  expect((await checkState()).status).toBe("ok");
  expect(await deployment.plan()).toMatchObject({ code: 1, text: expect.stringContaining("Postgres/app-db") });
});
