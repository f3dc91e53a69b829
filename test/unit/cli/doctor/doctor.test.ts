import fs from "node:fs";
import { ClusterError } from "../../../../client/api/failures";
import { judgeSchema } from "../../../../cli/doctor/schema";
import { checkKubelogin, checkNode, checkTerraform } from "../../../../cli/doctor/tools";
import { applicationsOf } from "../../../../core/platform/catalogue";
import { RELEASES } from "../../../../core/platform/releases";
import { inEnvironment } from "../../../support/in-process";
import { scratchFile } from "../../../support/synth";
import { describeWithShared, readShared } from "../../../support/shared-files";
import { exceptOnWindows } from "../../../support/systems";

exceptOnWindows.each([
  ["Terraform v1.10.0", { requiredVersion: ">= 1.10.0" }, /^ok Terraform 1.10.0/],
  ["Terraform v1.9.8", { requiredVersion: ">= 1.10.0" }, /^failed this is Terraform 1.9.8/],
  ["Terraform v1.5.7", { requiredVersion: "~> 1.5.0" }, /^ok/],
  ["Terraform v1.50.0", { requiredVersion: "~> 1.5.0" }, /^failed/],
  ["Terraform v1.15.5", { requiredVersion: ">= 1.10.0", passphraseVariable: "p" }, /^failed Terraform cannot encrypt/],
  ["OpenTofu v1.11.5", { requiredVersion: ">= 1.10.0", passphraseVariable: "p" }, /^ok OpenTofu/],
  ["something else", { requiredVersion: ">= 1.10.0" }, /^failed .+ cannot be run/],
])("%s for %j", async (banner, state, expected) => {
  const binary = scratchFile("terraform", `#!/bin/sh\necho "${banner}"\n`);
  fs.chmodSync(binary, 0o700);
  const { status, message } = await inEnvironment({ TERRAFORM_BINARY_NAME: binary }, () =>
    checkTerraform(state as any),
  );
  expect(`${status} ${message}`).toMatch(expected);
});

test("a Node.js for which the cdktf CLI has no build is a warning", () => {
  expect(["22.12.0", "24.0.0"].map((version) => checkNode(version).status)).toEqual(["ok", "warning"]);
});

exceptOnWindows.each([
  ["--token-cache-dir=~/tokens", /^ok int128\/kubelogin 1.36.3/],
  ["--token-cache-dir=tokens", /^warning .+ is relative/],
  ["--token-cache-storage=none", /^warning .+ keeps no token/],
])("kubelogin with %s", (flag, expected) => {
  const command = scratchFile("kubelogin", '#!/bin/sh\necho "kubelogin version v1.36.3"\n');
  fs.chmodSync(command, 0o700);
  const args = ["get-token", "--oidc-issuer-url=https://id.example.com", flag];
  const { status, message } = checkKubelogin({ command, args, env: {}, apiVersion: "" });
  expect(`${status} ${message}`).toMatch(expected);
});

describe("a failure that the sandbox does not provoke", () => {
  const viaPlugin = (line: string) =>
    `error: get-token: authentication error: ${line}\nUnable to connect to the server: getting credentials: exec: executable kubectl failed with exit code 1`;
  const discovery = 'oidc error: oidc discovery error: Get "https://id.example.com/.well-known/openid-configuration"';
  test.each([
    [
      "issuerCa",
      viaPlugin(`${discovery}: tls: failed to verify certificate: x509: certificate signed by unknown authority`),
    ],
    ["issuerUnreachable", viaPlugin(`${discovery}: dial tcp: lookup id.example.com: no such host`)],
    ["wrongPassword", viaPlugin('ropc error: oauth2: "invalid_grant" "Invalid user credentials"')],
    ["portsTaken", viaPlugin("authcode-browser error: could not start a local server: no available port")],
    ["noIdToken", viaPlugin('ropc error: id_token is missing in the token response: &oauth2.Token{AccessToken:"a"}')],
    ["otherPlugin", viaPlugin("unknown flag: --oidc-issuer-url")],
    [
      "badCertificate",
      "Unable to connect to the server: tls: x509: certificate is valid for a.example.com, not b.example.com",
    ],
    [
      "weakRole",
      'User "u" cannot patch resource "postgreses" in API group "apps.cozystack.io" in the namespace "tenant-a"',
    ],
    ["silence", "\nno answer within 15 seconds"],
    [undefined, "Error from server (InternalError): etcd is full"],
  ])("is known as %s", (failure, output) => {
    expect(new ClusterError(output, "prod", "login").failure).toBe(failure);
  });

  test("is not blamed on the login in a managed cluster", () => {
    expect(
      new ClusterError("error: You must be logged in to the server (Unauthorized)", "apps").failure,
    ).toBeUndefined();
  });
});

describeWithShared("schemas")("against Cozystack's own schemas", () => {
  function cloudOf(release: (typeof RELEASES)[number]) {
    const served = applicationsOf(release).flatMap(({ kind, isOptional }) => (isOptional ? [] : kind));
    const specs = Object.fromEntries(served.map((kind) => [kind, readShared(`schemas/${release}/${kind}.json`)]));
    const schemas = served.map((kind) => [
      `com.github.cozystack.cozystack.pkg.apis.apps.v1alpha1.${kind}`,
      { properties: { spec: specs[kind] } },
    ]);
    return {
      served: [...served, "Ingress", "Plan", ...(release === "1.6" ? ["SecurityGroup"] : [])],
      specs,
      document: { components: { schemas: Object.fromEntries(schemas) } },
    };
  }

  test.each(RELEASES)("release %s is recognized", (release) => {
    const { document, served } = cloudOf(release);
    expect(judgeSchema(document, release, served).status).toBe("ok");
    expect(judgeSchema(document, "devspace", served)).toMatchObject({
      remedy: `give the stack platform: "${release}"`,
      details: [],
    });
  });

  test("a cloud that differs has its differences listed", () => {
    const { document, served, specs } = cloudOf("1.5");
    specs.Postgres.properties.pooler = { type: "object" };
    specs.Redis.properties.replicas.default = 3;
    expect(judgeSchema(document, "1.5", [...served.filter((kind) => kind !== "VPN"), "Valkey"]).details).toEqual([
      "Valkey is served, but not in the model",
      "Postgres spec.pooler: is in the schema, but not in the model",
      "Redis spec.replicas: defaults to 3 in the schema, and to 2 in the model",
      "VPN is in the model, but not served",
    ]);
  });
});
