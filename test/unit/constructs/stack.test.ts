import fs from "node:fs";
import path from "node:path";
import { TerraformStack, TerraformVariable } from "cdktf";
import { Connection, Postgres, Secret, TenantStack } from "../../../constructs";
import {
  errorsOf,
  newApp,
  newStack,
  scratchDirectory,
  scratchFile,
  synthesized,
  warningsOf,
} from "../../support/synth";

const CA = Buffer.from("-----BEGIN CERTIFICATE-----\nissued\n").toString("base64");
const kubeconfig = (ca: string) => `apiVersion: v1
kind: Config
current-context: other
clusters:
  - { name: other, cluster: { server: "https://127.0.0.1:1", certificate-authority-data: b3RoZXI= } }
  - name: devspace
    cluster:
      server: https://api.devspace.cloupard.io
      ${ca}
`;
const clean = kubeconfig(`certificate-authority-data: ${CA}`);
const provider = (stack: TenantStack) => synthesized(stack).provider.kubectl[0];
const backend = (state: object) => synthesized(newStack({ state: { bucket: "acme-state", ...state } })).terraform;

describe("the connection", () => {
  test("is by default the guide's exec block", () => {
    expect(provider(newStack())).toMatchObject({
      host: "https://api.devspace.cloupard.io:443",
      cluster_ca_certificate: "${base64decode(var.cluster_ca_data)}",
      load_config_file: false,
      exec: {
        api_version: "client.authentication.k8s.io/v1beta1",
        command: "kubectl",
        args: [
          "oidc-login",
          "get-token",
          "--oidc-issuer-url=https://keycloak.devspace.cloupard.io/realms/cozy",
          "--oidc-client-id=kubernetes",
          "--skip-open-browser",
        ],
      },
    });
  });

  test.each([
    [{ grant: "device-code" }, ["--grant-type=device-code"]],
    [{ grant: "authcode-keyboard" }, ["--grant-type=authcode-keyboard", "--oidc-redirect-url=http://localhost:8000"]],
    [
      { grant: "password", username: "a${b}", password: Secret.variable("pw") },
      ["--grant-type=password", "--username=a$${b}", "--password=${var.pw}"],
    ],
    [
      { grant: "client-credentials", clientSecret: Secret.variable("cs") },
      ["--grant-type=client-credentials", "--oidc-client-secret=${var.cs}"],
    ],
    [{ extraArgs: ["--token-cache-dir=x"] }, [`--token-cache-dir=${path.resolve("x")}`]],
    [{ extraArgs: ["--token-cache-dir", "~/x"] }, ["--token-cache-dir", "~/x"]],
    [{ extraArgs: ["--certificate-authority", "LICENSE"] }, ["--certificate-authority", path.resolve("LICENSE")]],
    [{ extraArgs: ["--certificate-authority=../../../ca.crt"] }, ["--certificate-authority=../../../ca.crt"]],
  ] as const)("takes %j", (props, added) => {
    expect(
      provider(newStack({ connection: Connection.oidc({ ...props, kubeconfig: "absent" }) })).exec.args.slice(5),
    ).toEqual(added);
  });

  test("warns of flags that defeat the token cache, unless the grant needs no person", () => {
    const extraArgs = ["--oidc-request-header=a=1", "--oidc-request-header=b=2"];
    const warnings = (props: object) =>
      warningsOf(newStack({ connection: Connection.oidc({ ...props, extraArgs, kubeconfig: "absent" }) }));
    expect(warnings({})).toEqual([expect.stringMatching(/more than one --oidc-request-header.*"login-not-cached"/)]);
    expect(warnings({ grant: "password", username: "ci", password: Secret.variable("pw") })).toEqual([]);
  });

  test("by kubeconfig uses the tenant's context, and a path that holds where Terraform runs", () => {
    expect(provider(newStack({ connection: Connection.kubeconfig() }))).toMatchObject({
      config_paths: [expect.stringMatching(/token-user\.kubeconfig$/), "~/.kube/devspace.yaml"],
      config_context: "tenant-acme",
      load_config_file: true,
    });
    expect(provider(newStack({ connection: Connection.kubeconfig({ path: "kube.yaml" }) })).config_paths[1]).toBe(
      path.resolve("kube.yaml"),
    );
  });

  const caOf = (file: string) =>
    synthesized(newStack({ connection: Connection.oidc({ kubeconfig: file }) })).variable.cluster_ca_data.default;

  test.each([
    ["as issued", clean],
    ["with a BOM and CRLF", `\ufeff${clean.replaceAll("\n", "\r\n")}`],
    ["as UTF-16", Buffer.from(`\ufeff${clean}`, "utf16le")],
  ])("takes its CA from a kubeconfig saved %s", (_form, contents) => {
    expect(caOf(scratchFile("devspace.yaml", contents))).toBe(CA);
  });

  describe("through a proxy", () => {
    const routeOf = (proxy: string, server?: string) => {
      const settings = [`certificate-authority-data: ${CA}`, "tls-server-name: inner.test", `proxy-url: ${proxy}`];
      const text = kubeconfig(settings.join("\n      ")).replace(/ {2}- \{ name: other.*\n/, "");
      const stack = newStack({ connection: Connection.oidc({ server, kubeconfig: scratchFile("config", text) }) });
      expect(JSON.stringify(synthesized(stack))).not.toContain("s3cret");
      return [provider(stack).proxy_url, provider(stack).tls_server_name];
    };
    afterEach(() => jest.restoreAllMocks());

    test("takes the kubeconfig's way to its server, and to no other", () => {
      expect(routeOf("http://proxy.test:3128")).toEqual(["http://proxy.test:3128", "inner.test"]);
      expect(routeOf("http://proxy.test:3128", "https://127.0.0.1:2")).toEqual(["", ""]);
    });

    test("leaves a proxy with a password to HTTPS_PROXY", () => {
      const proxy = "http://me:s3cret@proxy.test";
      jest.replaceProperty(process, "env", { ...process.env, HTTPS_PROXY: "", https_proxy: "" });
      expect(() => routeOf(proxy)).toThrow(/^(?!.*s3cret).*has credentials.*set HTTPS_PROXY/);
      process.env.HTTPS_PROXY = proxy;
      expect(routeOf(proxy)).toEqual(["", "inner.test"]);
    });
  });

  test("follows a CA file that is relative to the kubeconfig", () => {
    const file = scratchFile("devspace.yaml", kubeconfig("certificate-authority: ca.crt"));
    fs.writeFileSync(path.join(path.dirname(file), "ca.crt"), Buffer.from(CA, "base64"));
    expect(caOf(file)).toBe(CA);
  });

  test("synthesizes without a kubeconfig, and warns of one that gives no CA", () => {
    expect(caOf("absent")).toBe("");
    const connection = Connection.oidc({ kubeconfig: scratchFile("devspace.yaml", kubeconfig("")) });
    expect(warningsOf(newStack({ connection }))).toEqual([
      expect.stringContaining("has no CA for https://api.devspace.cloupard.io:443"),
    ]);
  });

  test.each([
    [
      { grant: "password", username: "a", password: "hunter2" },
      'password: the value is not a variable; pass Secret.variable("name")',
    ],
    [
      { extraArgs: ["--oidc-client-secret=hunter2"] },
      "extraArgs: --oidc-client-secret cannot be passed as an extra argument",
    ],
    [{ grant: "client-credentials" }, 'clientSecret: is required; pass Secret.variable("name")'],
    [{ grant: "password", username: "a", password: null }, 'password: is null; pass Secret.variable("name")'],
    [{ server: "api.example.com" }, 'server: "api.example.com" is not a URL'],
    [{ isuer: "x" }, 'isuer: unknown field; did you mean "issuer"?'],
  ])("refuses %j", (props, message) => {
    expect(() => Connection.oidc(props as any)).toThrow(message);
    expect(() => Connection.oidc(props as any)).not.toThrow("hunter2");
  });
});

describe("the state", () => {
  test("on AWS is encrypted and locked in the bucket, under the tenant and the stack", () => {
    expect(backend({ encryption: { kmsKeyId: "alias/state" } })).toMatchObject({ required_version: ">= 1.10.0" });
    expect(backend({ encryption: { kmsKeyId: "alias/state" } }).backend).toEqual({
      s3: {
        bucket: "acme-state",
        key: "tenant-acme/test.tfstate",
        region: "us-east-1",
        encrypt: true,
        use_lockfile: true,
        kms_key_id: "alias/state",
      },
    });
  });

  test("on another store asks nothing of AWS", () => {
    expect(backend({ endpoint: "https://s3.example.com" }).backend.s3).toMatchObject({
      ...{ endpoints: { s3: "https://s3.example.com" }, use_path_style: true, encrypt: true, use_lockfile: true },
      ...{ skip_credentials_validation: true, skip_requesting_account_id: true, skip_metadata_api_check: true },
    });
  });

  test("on an old Terraform is locked by DynamoDB, or comes with a warning", () => {
    const locked = backend({ oldTerraform: "1.5", dynamodbTable: "locks" });
    expect(locked).toMatchObject({
      required_version: ">= 1.5.0",
      backend: { s3: { dynamodb_table: "locks", encrypt: true } },
    });
    expect(locked.backend.s3).not.toHaveProperty("use_lockfile");
    expect(warningsOf(newStack({ state: { bucket: "b", oldTerraform: "1.9" } }))).toEqual([
      expect.stringContaining('acknowledge("unlocked-state")'),
    ]);
  });

  test("is never left in plain text", () => {
    expect(errorsOf(newStack({ state: { bucket: "b", encryption: { serverSide: false } } }))).toEqual([
      "[test] state.encryption.serverSide: false would store the state in plain text; add a passphrase",
    ]);
    expect(() => newStack({ state: undefined })).toThrow("[test] state: is required");
  });

  test("of two stacks cannot be one key", () => {
    const state = { bucket: "b", key: "shared.tfstate" };
    const first = newStack({ state });
    newStack({ state, tenant: "tenant-other" }, first.node.root as any, "second");
    expect(errorsOf(first)).toEqual([
      expect.stringContaining('[second] state.key: "shared.tfstate" is also the key of test'),
    ]);
  });
});

test("the provider is the tested version, unless the stack asks for another", () => {
  expect(synthesized(newStack()).terraform.required_providers.kubectl).toEqual({
    source: "alekc/kubectl",
    version: "2.1.3",
  });
  expect(synthesized(newStack({ providerVersion: "~> 2.4" })).terraform.required_providers.kubectl.version).toBe(
    "~> 2.4",
  );
});

test.each(["2.4.1", "= 2.4.1", "~> 2.1.3", ">= 2.1, < 3", ">= 2.1,<3.0.0", "<= 2.4", "< 2.4, != 2.3.0"])(
  "the provider's version may be %s",
  (providerVersion) => expect(errorsOf(newStack({ providerVersion }))).toEqual([]),
);

test.each(["3.0.0", "3.0.0-beta3", "~> 3.0", ">= 2.1", "~> 2", "!= 2.2.0", "< 3.1", "< 30", "< 2.0", "1.14.0", "12.1"])(
  "the provider's version may not be %s",
  (providerVersion) => expect(() => newStack({ providerVersion })).toThrow("allows a major version other than 2"),
);

test("a stack reports all its wrong props at once", () => {
  const tenant = new TerraformVariable(new TerraformStack(newApp(), "other"), "tenant", {}).stringValue;
  const build = () =>
    newStack({ tenant, protected: false, platform: "1.7", readyTimeout: "20", state: { bucket: "s3://b" } } as any);
  for (const part of [
    "tenant: ",
    "is a token",
    'did you mean "protect"',
    'platform: "1.7"',
    'readyTimeout: "20" is not a duration',
    "state.bucket: ",
  ]) {
    expect(build).toThrow(part);
  }
});

test("an object outside a stack of this library is told where it belongs", () => {
  expect(() => new Postgres(new TerraformStack(newApp(), "plain"), "db")).toThrow("is not inside a TenantStack");
});

describe("inside a sandbox", () => {
  afterEach(() => delete process.env.DEVSPACE_SANDBOX);

  test.each([
    Connection.oidc({ server: "https://api.example.com", issuer: "https://login.example.com" }),
    Connection.kubeconfig({ path: "/example.com/kubeconfig" }),
  ])("nothing of the real cloud is synthesized", (connection) => {
    const loopback = "https://127.0.0.1:1";
    const settings = {
      server: loopback,
      issuer: loopback,
      clientId: "kubernetes",
      kubeconfig: "/absent",
      state: { endpoint: loopback, bucket: "state", region: "r" },
    };
    process.env.DEVSPACE_SANDBOX = path.dirname(scratchFile("sandbox.json", JSON.stringify(settings)));
    const config = synthesized(
      newStack({
        connection,
        state: { bucket: "b", endpoint: "https://s3.example.com", encryption: { kmsKeyId: "example.com" } },
      }),
    );
    expect(JSON.stringify(config)).not.toMatch(/example\.com|cloupard/);
    expect(config.terraform.backend.s3).toMatchObject({
      endpoints: { s3: loopback },
      key: "b/tenant-acme/test.tfstate",
      encrypt: true,
    });
  });

  test("that has stopped, synth fails rather than reach the real cloud", () => {
    process.env.DEVSPACE_SANDBOX = scratchDirectory();
    expect(() => newStack()).toThrow("where no sandbox is running");
  });
});

test("a stack with more objects than its hooks can be told of is refused", () => {
  const stack = newStack();
  for (let index = 0; index <= 10_000; index++) new Postgres(stack, `db-${index}`);
  expect(errorsOf(stack)).toEqual([
    "[test] objects: the stack has 10001 objects, and the limit is 10000; move some to another stack",
  ]);
});
