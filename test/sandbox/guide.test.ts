import fs from "node:fs";
import path from "node:path";
import * as lib from "../../constructs";
import { Deployment, ENGINES } from "../support/deployment";
import { Project } from "../support/project";
import { newTenant, succeed, type Tenant } from "../support/sandbox";
import { describeWithShared, readShared, sharedPath } from "../support/shared-files";

const GUIDE = "cases/guide.json";

describeWithShared(GUIDE)("the two examples of the provider's guide", () => {
  const [postgres, cluster] = fs.existsSync(sharedPath(GUIDE)) ? readShared(GUIDE) : [];
  const password = () => postgres.spec.users.appuser.password;

  function define({ Kubernetes, Postgres, Secret }: typeof lib, stack: lib.TenantStack, db: any, k8s: any) {
    const users = { appuser: { password: Secret.variable("pg_password") } };
    new Postgres(stack, db.metadata.name, { ...db.spec, users });
    new Kubernetes(stack, k8s.metadata.name, k8s.spec);
  }

  async function expectArrived(tenant: Tenant) {
    expect((await tenant.stored("Postgres", "app-db")).spec.values).toEqual(postgres.spec);
    expect((await tenant.stored("Kubernetes", "prod-cluster")).spec.values).toEqual({
      ...cluster.spec,
      version: "v1.31",
    });
  }

  const writers = (tenant: Tenant) =>
    new Set(tenant.audit().flatMap((event) => (event.verb === "create" ? event.user.username : [])));

  test.each(ENGINES)(
    "arrive through `cdktf deploy` on %s, signed in by the exec plugin, with the password unseen",
    async (engine) => {
      const tenant = await newTenant();
      const project = new Project(tenant).write(
        `(${define})(lib, new lib.TenantStack(app, "dev", props), ${JSON.stringify({ ...postgres, spec: { ...postgres.spec, users: {} } })}, ${JSON.stringify(cluster)});`,
      );
      const env = { TERRAFORM_BINARY_NAME: engine, TF_VAR_pg_password: password() };

      const deploy = await project.cdktf(["deploy", "dev", "--auto-approve"], { env });
      expect(deploy).toMatchObject({ code: 0, stdout: expect.stringContaining("Postgres/app-db is ready") });
      await expectArrived(tenant);
      expect([...writers(tenant)]).toEqual(["admin"]);
      expect(await succeed(project.cdktf(["diff", "dev", "--skip-synth"], { env }))).toContain("No changes.");

      const synthesized = fs
        .readdirSync(project.outdir, { recursive: true, encoding: "utf8" })
        .filter((file) => file.endsWith(".json"));
      expect(synthesized).toContain("stacks/dev/cdk.tf.json");
      const seen = [
        deploy.stdout,
        deploy.stderr,
        ...synthesized.map((file) => fs.readFileSync(path.join(project.outdir, file), "utf8")),
      ];
      expect(seen.join()).not.toContain(password());
      expect(deploy.stdout).toContain("password: (sensitive value)");
    },
  );

  // Each would send the deploy elsewhere, or make it fail, if the provider read it.
  const STRAY = {
    KUBE_HOST: "https://127.0.0.1:1",
    KUBE_TOKEN: "stray",
    KUBE_USER: "stray",
    KUBE_PASSWORD: "stray",
    KUBE_INSECURE: "true",
    KUBE_CTX: "stray",
    KUBE_CTX_CLUSTER: "stray",
    KUBE_CTX_AUTH_INFO: "stray",
    KUBE_PROXY_URL: "http://127.0.0.1:1",
    KUBE_TLS_SERVER_NAME: "stray",
    KUBE_CLIENT_CERT_DATA: "stray",
    KUBE_CLIENT_KEY_DATA: "stray",
    KUBE_CLUSTER_CA_CERT_DATA: "stray",
    KUBE_LOAD_CONFIG_FILE: "false",
    KUBE_CONFIG: "/nonexistent",
    KUBE_CONFIG_PATH: "/nonexistent",
    KUBE_CONFIG_PATHS: "/nonexistent",
    KUBECONFIG: "/nonexistent",
  };

  const passwordGrant = () =>
    lib.Connection.oidc({ grant: "password", username: "admin", password: lib.Secret.variable("login") });

  test.each([
    ["terraform", "the password grant", passwordGrant, false],
    ["terraform", "a kubeconfig", () => lib.Connection.kubeconfig(), false],
    ["tofu", "a kubeconfig", () => lib.Connection.kubeconfig(), false],
    ["terraform", "a token in place of the login", () => lib.Connection.oidc(), true],
    ["tofu", "a token in place of a kubeconfig's user", () => lib.Connection.kubeconfig(), true],
  ])("arrive on %s with %s, whatever KUBE_* says", async (engine, _way, connection, hasToken) => {
    const tenant = await newTenant();
    const token = hasToken ? await tenant.token() : undefined;
    const deployment = new Deployment(tenant, engine).synth((stack) => define(lib, stack, postgres, cluster), {
      connection: connection(),
    });
    deployment.env = { ...STRAY, TF_VAR_pg_password: password(), TF_VAR_login: "admin", TF_VAR_devspace_token: token };

    const output = await deployment.deploy();
    await expectArrived(tenant);
    expect(output).toContain("Kubernetes/prod-cluster is ready");
    expect((await deployment.plan()).code).toBe(0);
    expect([...writers(tenant)].map((user) => user.startsWith("system:serviceaccount:"))).toEqual([hasToken]);
    if (token) expect(output + (await deployment.run(["state", "pull"])).stdout).not.toContain(token);
  });
});
