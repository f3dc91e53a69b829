import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { parse, stringify } from "yaml";
import { tenantAccess } from "../../client/api/access";
import { Kubectl } from "../../client/api/kubectl";
import { examineCloud } from "../../cli/doctor/cloud";
import type { Finding } from "../../cli/doctor/finding";
import { Connection, Postgres, Tenant as ChildTenant } from "../../constructs";
import { createCertificates } from "../../sandbox/servers/certificates";
import { listen } from "../../sandbox/servers/server";
import { type Deployment, newDeployment } from "../support/deployment";
import { scratchDirectory, scratchFile } from "../support/synth";
import { inEnvironment, stackOf } from "../support/in-process";
import { cli } from "../support/review";

let deployment: Deployment;
let issued: string;
let healthy: any;
let closedPort: number;

beforeAll(async () => {
  deployment = (await newDeployment()).synth((stack) => new Postgres(stack, "app-db"));
  issued = fs.readFileSync(deployment.tenant.settings.kubeconfig, "utf8");
  healthy = stackOf(deployment);
  const server = net.createServer();
  closedPort = await listen(server);
  server.close();
});

const caFile = () => path.join(deployment.tenant.directory, "ca.crt");

/** The findings that are neither fine nor skipped, for the healthy stack with these changes. */
async function troubles(changes: object, env: NodeJS.ProcessEnv = {}) {
  const findings: Finding[] = [];
  const stack = { ...healthy, description: { ...healthy.description, ...oidc(), ...changes } };
  // The version checks of Terraform are tested by themselves, and would take most of the time.
  const quick = { ...deployment.tenant.env, TERRAFORM_BINARY_NAME: "true", ...env };
  await inEnvironment(quick, () => examineCloud(stack, (finding) => findings.push(finding)));
  return findings
    .filter(({ check, status }) => !/^(node|terraform)$/.test(check) && /failed|warning/.test(status))
    .map(({ check, status, message, remedy, details = [] }) =>
      [`${status} ${check}: ${message}; ${remedy}`, ...details].join("\n"),
    );
}

/** This process does not trust the sandbox's CA as a command in it does, so the issuer's is named by a flag. */
function oidc(changes: object = {}, ...flags: string[]) {
  const { connection } = healthy.description;
  return {
    connection: {
      ...connection,
      args: [...connection.args, `--certificate-authority=${caFile()}`, ...flags],
      ...changes,
    },
  };
}

/** A connection by the issued kubeconfig, after an edit of its contents and then of its text. */
function kubeconfig(
  edit: (config: any) => unknown = () => {},
  save: (text: string) => string | Buffer = (text) => text,
) {
  const config = parse(issued);
  config.users[0].user.exec.args.push(`--certificate-authority=${caFile()}`);
  edit(config);
  const file = scratchFile("devspace.yaml", save(stringify(config)));
  return { connection: { type: "kubeconfig", path: file, context: deployment.tenant.name } };
}

/** A PATH with the sandbox's kubectl and these scripts, and nothing else. */
function pathWith(scripts: Record<string, string>) {
  const directory = scratchDirectory();
  fs.symlinkSync(path.join(deployment.tenant.directory, "bin", "kubectl"), path.join(directory, "kubectl"));
  for (const [name, script] of Object.entries(scripts)) {
    fs.writeFileSync(path.join(directory, name), `#!/bin/sh\n${script}\n`, { mode: 0o700 });
  }
  return { PATH: directory };
}

const plugin = (getToken: string) =>
  pathWith({ "kubectl-oidc_login": `[ "$1" = --version ] && echo "kubelogin version v1.36.3" && exit\n${getToken}` });
const AZURE = 'printf "kubelogin version\\ngit hash: v0.2.10/1a2b3c\\nGo version: go1.24\\n"';
const PROMPT = 'echo "Please visit the following URL in your browser: http://localhost:8000" >&2; exec /bin/sleep 60';

test("a healthy sandbox passes every check", async () => {
  const { code, stdout } = await cli(deployment, ["doctor", "test", "--format=json"]);
  const findings = JSON.parse(stdout).filter(({ check }: Finding) => check !== "node");
  expect(findings.filter(({ status }: Finding) => status !== "ok")).toEqual([]);
  expect(findings.map(({ check }: Finding) => check).join(" ")).toBe(
    "terraform kubectl kubelogin kubeconfig ca issuer login namespace rights kinds schema " +
      "state-write state-encryption state-versioning state-lock state-contents",
  );
  expect(findings).toContainEqual({
    check: "schema",
    status: "ok",
    message: 'platform "devspace" fits the cloud',
    remedy: null,
    details: [],
  });
  expect(code).toBe(0);
});

test("a failure ends with 1, has its remedy, and skips only what needs it", async () => {
  const { code, stdout } = await cli(deployment, ["doctor", "test"], { user: "outsider" });
  expect(stdout).toMatch(/failed +namespace +you have no role in tenant-\w+\n +remedy: .+ group tenant-\w+-admin\n/);
  expect(stdout).toMatch(/skipped +rights +needs namespace\n.*\nok +state-lock .*\n1 check failed\.\n$/s);
  expect(code).toBe(1);
});

test.each<[string, () => object, RegExp, (() => NodeJS.ProcessEnv)?]>([
  ["no kubectl", () => ({}), /^failed kubectl: kubectl cannot be run/, () => ({ PATH: scratchDirectory() })],
  [
    "no kubelogin",
    () => ({}),
    /^failed kubelogin: the kubelogin plugin is missing; install int128/,
    () => pathWith({}),
  ],
  ["Azure's kubelogin", () => ({}), /^failed kubelogin: .+ is Azure's/, () => pathWith({ kubelogin: AZURE })],
  [
    "Azure's as the plugin",
    () => ({}),
    /^failed kubelogin: .+ is Azure's/,
    () => pathWith({ "kubectl-oidc_login": AZURE }),
  ],
  [
    "a kubeconfig that only KUBECONFIG names",
    () => oidc({ kubeconfig: "/absent.yaml", caData: "" }),
    /^failed kubeconfig: the kubeconfig \/absent.yaml does not exist; \S+tenant.kubeconfig has the context/,
    () => ({ KUBECONFIG: `/absent:${deployment.tenant.settings.kubeconfig}` }),
  ],
  [
    "a list as the path",
    () => ({ connection: { ...kubeconfig().connection, path: `${deployment.tenant.settings.kubeconfig}:/other` } }),
    /^failed kubeconfig: .+ is a list of files/,
  ],
  [
    "a page saved as the kubeconfig",
    () => kubeconfig(undefined, () => "<html>"),
    /^failed kubeconfig: .+ is not a kubeconfig/,
  ],
  [
    "another context",
    () => kubeconfig((c) => (c.contexts[0].name = "mine")),
    /^failed kubeconfig: .+ has no context .+use mine/,
  ],
  [
    "a context without its cluster",
    () => kubeconfig((c) => (c.clusters = [])),
    /^failed kubeconfig: .+ names a cluster that is not in the file/,
  ],
  [
    "a kubeconfig that kubectl refuses",
    () => kubeconfig((c) => (c.kind = "Konfig")),
    /^failed ca: kubectl cannot read the kubeconfig/,
  ],
  [
    "no CA",
    () => kubeconfig((c) => delete c.clusters[0].cluster["certificate-authority-data"]),
    /^failed ca: the kubeconfig has no CA/,
  ],
  [
    "a CA under ~",
    () =>
      kubeconfig(
        (c) => (c.clusters[0].cluster = { server: c.clusters[0].cluster.server, "certificate-authority": "~/ca.crt" }),
      ),
    /^failed ca: .+ does not expand ~/,
  ],
  [
    "a CA that is none",
    () => ({}),
    /^failed ca: the CA in TF_VAR_cluster_ca_data is not a cert/,
    () => ({ TF_VAR_cluster_ca_data: "abc" }),
  ],
  [
    "an API that is away",
    () => kubeconfig((c) => (c.clusters[0].cluster.server = `https://127.0.0.1:${closedPort}`)),
    /^failed ca: the API cannot be reached/,
  ],
  [
    "an issuer that is away",
    () => oidc({}, `--oidc-issuer-url=https://127.0.0.1:${closedPort}/realms/cozy`),
    /^failed issuer: the OIDC issuer cannot be reached .+ 443/,
  ],
  [
    "another realm",
    () => oidc({}, `--oidc-issuer-url=${deployment.tenant.settings.issuer}x`),
    /^failed issuer: there is no OIDC issuer at/,
  ],
  [
    "a client secret",
    () => oidc({}, "--oidc-client-secret=s3cr3t"),
    /^failed login: .+invalid_client.+pass no --oidc-client-secret/,
  ],
  [
    "a grant that is off",
    () => oidc({}, "--grant-type=client-credentials", "--force-refresh"),
    /^failed login: .+ not allow this grant/,
  ],
  ["a misspelt flag", () => oidc({}, "--token-cache=x"), /^failed login: kubelogin has no flag --token-cache;/],
  [
    "a prompt",
    () => ({}),
    /^failed login: you are not signed in; run `cdktf-devspace login test`/,
    () => plugin(PROMPT),
  ],
  [
    "no browser",
    () => ({}),
    /^failed login: .+ has no browser; .+authcode-keyboard/,
    () => plugin(`echo "error: could not open the browser: xdg-open" >&2; ${PROMPT}`),
  ],
  [
    "a login that the API does not trust",
    () => ({}),
    /^failed login: the API refuses your login, .+ issuer or client id/,
    () =>
      plugin(
        `echo '{"apiVersion":"client.authentication.k8s.io/v1beta1","kind":"ExecCredential","status":{"token":"a.b.c"}}'`,
      ),
  ],
  [
    "an expired token",
    () => ({}),
    /^failed login: the API refuses TF_VAR_devspace_token/,
    () => ({ TF_VAR_devspace_token: "old" }),
  ],
  [
    "a role that only reads",
    () => ({}),
    /^failed rights: your role may not deploy Postgres; .+-admin$/,
    () => ({ DEVSPACE_SANDBOX_USER: "use" }),
  ],
  [
    "a kind for super-admins",
    () => ({ objects: [{ kind: "Tenant" }] }),
    /^failed rights: .+ deploy Tenant; .+-super-admin$/,
  ],
  [
    "a kind that is not served",
    () => ({ objects: [{ kind: "FerretDB" }] }),
    /^failed kinds: .+FerretDB; `kubectl api-resources .+ not CRDs/,
  ],
  ["another platform", () => ({ platform: "1.6" }), /^warning schema: .+"1.6", and "devspace" fits the cloud; /],
  [
    "a workload stack before its cluster",
    () => ({ cluster: "main" }),
    /^warning cluster: the cluster main does not exist yet/,
  ],
])("names %s", async (...[, changes, expected, env]) => {
  expect(await troubles(changes(), env?.())).toEqual([expect.stringMatching(expected)]);
});

test("names another cloud's CA", async () => {
  const { ca } = await createCertificates(scratchDirectory());
  const env = { TF_VAR_cluster_ca_data: Buffer.from(ca.cert).toString("base64") };
  expect(await troubles({}, env)).toEqual([
    expect.stringMatching(/^failed ca: .+ not signed by the CA in use; save the issued/),
  ]);
});

test("names a tenant that does not exist, as far as the API tells", async () => {
  const [asMember] = await troubles({ tenant: "tenant-absent" });
  expect(asMember).toMatch(/^failed namespace: the tenant tenant-absent does not exist, or you have no role in it/);
  expect(asMember).toContain(`you have a role in ${deployment.tenant.name}`);
  const connection = { type: "kubeconfig", path: deployment.tenant.adminKubeconfig, context: "admin" };
  expect(await troubles({ tenant: "tenant-absent", connection })).toEqual([
    expect.stringMatching(/^failed namespace: the tenant tenant-absent does not exist; .+ ask DevSpace to create it/),
  ]);
});

test("says which setting differs from the issued kubeconfig", async () => {
  expect(await troubles(oidc({ clientId: "k8s" }, "--oidc-client-id=k8s"))).toEqual([
    expect.stringMatching(/^warning kubeconfig: .+Connection.oidc\(\{ clientId: "kubernetes" \}\)/),
    expect.stringMatching(/^failed login: the issuer refuses the client/),
  ]);
});

test("takes a kubeconfig as people save it, and a token with its line break", async () => {
  const saved = kubeconfig(
    (config) => {
      config.clusters[0].cluster = { server: config.clusters[0].cluster.server, "certificate-authority": "ca.crt" };
      config.contexts.unshift({ name: "other", context: { cluster: "gone", user: "gone" } });
      config["current-context"] = "other";
    },
    (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`,
  );
  const home = path.dirname(saved.connection.path);
  fs.copyFileSync(caFile(), path.join(home, "ca.crt"));
  deployment.synth((stack) => new ChildTenant(stack, "child"), { connection: Connection.kubeconfig() });
  const connection = { ...saved.connection, path: path.join(home, "devspace.yaml") };
  expect(await troubles({ connection }, { KUBECONFIG: "/absent:/other" })).toEqual([]);
  const env = { TF_VAR_devspace_token: `${await deployment.tenant.token()}\n`, ...pathWith({}) };
  expect(await troubles({ connection, objects: stackOf(deployment).description.objects }, env)).toEqual([]);
});

test.each([
  [
    "an ordinary object",
    ["create", "deployment", "web", "--image=web"],
    /only objects of .+ not deployments; .+WorkloadStack/,
  ],
  ["a list of CRDs", ["get", "crd"], /hashicorp\/kubernetes .+ kubectl_manifest/],
  ["an unknown kind", ["get", "FerretDB"], /does not serve the kind FerretDB/],
  [
    "another's tenant",
    ["get", "postgreses", "--namespace=tenant-other"],
    /no role in tenant-other; .+tenant-other-admin/,
  ],
])("any call explains %s", async (_, args, expected) => {
  const call = () =>
    new Kubectl(tenantAccess(healthy.description)).text([`--namespace=${deployment.tenant.name}`, ...args]);
  await expect(inEnvironment(deployment.tenant.env, call)).rejects.toThrow(expected);
});

describe("login", () => {
  test("runs exactly the provider's arguments with the terminal, and prints no token", async () => {
    deployment.synth(() => {}, { connection: Connection.oidc({ extraArgs: ["--oidc-extra-scope=groups"] }) });
    const real = path.join(deployment.tenant.directory, "bin", "kubectl-oidc_login");
    const log = scratchFile("calls", "");
    const { PATH } = pathWith({
      "kubectl-oidc_login": `read -r code && echo "Enter code:" >&2 && echo "$code oidc-login $*" >>${log}; exec ${real} "$@"`,
    });
    const env = { PATH: `${PATH}:${deployment.tenant.env.PATH}` };
    const { code, stdout, stderr } = await cli(deployment, ["login", "test"], { env, input: "1234\n", user: "use" });

    const { args } = JSON.parse(deployment.config).provider.kubectl[0].exec;
    expect(fs.readFileSync(log, "utf8")).toBe(`1234 ${args.join(" ")}\n`);
    expect({ code, stderr }).toEqual({ code: 0, stderr: "Enter code:\n" });
    expect(stdout).toMatch(/^test: signed in as \S*use\n$/);
  });

  test("takes a kubeconfig's own arguments, and explains their failure", async () => {
    deployment.synth(() => {}, { connection: Connection.kubeconfig() });
    const file = deployment.tenant.settings.kubeconfig;
    fs.writeFileSync(file, issued.replace("--skip-open-browser", "--oidc-client-secret=s3cr3t"));
    const { code, stdout, stderr } = await cli(deployment, ["login", "test"]);
    expect(stderr).toMatch(/error: the issuer refuses the client \(invalid_client\); .+\n$/);
    expect({ code, stdout }).toEqual({ code: 1, stdout: "" });

    // Under `~`, as the default path is.
    const { connection } = stackOf(deployment).description as any;
    fs.writeFileSync(file, issued);
    fs.writeFileSync(
      path.join(deployment.directory, "cdk.tf.json"),
      deployment.config.replaceAll(connection.path, "~/tenant.kubeconfig"),
    );
    const second = await cli(deployment, ["login", "test", "--format=json"], { env: { HOME: path.dirname(file) } });
    expect(JSON.parse(second.stdout).groups).toContain(`${deployment.tenant.name}-admin`);
  });
});
