import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { ClusterError } from "../../client/api/failures";
import { createCertificates } from "../../sandbox/servers/certificates";
import { attended } from "../support/person";
import { Project } from "../support/project";
import { eventually, newTenant, succeed, type Tenant } from "../support/sandbox";
import { scratchDirectory } from "../support/synth";

// KUBELOGIN names int128's program, to run these tests on it in place of the stand-in.
const REAL = process.env.KUBELOGIN;
const [withReal, withStandIn] = REAL ? [describe, describe.skip] : [describe.skip, describe];

let tenant: Tenant;
const caFile = () => path.join(tenant.directory, "ca.crt");

beforeAll(async () => {
  tenant = await newTenant();
  if (!REAL) return;
  const plugin = path.join(tenant.directory, "bin", "kubectl-oidc_login");
  fs.rmSync(plugin);
  fs.symlinkSync(path.resolve(REAL), plugin);
  tenant.env.SSL_CERT_FILE = caFile();
});

/** Runs a command with a person at the browser. */
function run(command: string, args: string[], { env = {}, cwd = tenant.directory } = {}) {
  return attended(command, args, { cwd, env: { ...tenant.env, ...env } }, fs.readFileSync(caFile(), "utf8"));
}

/** Runs the guide's exec block with more flags. Each call has an empty token cache, unless `env` names one. */
function getToken(flags: string, env: NodeJS.ProcessEnv = {}) {
  const guide = [
    `--oidc-issuer-url=${tenant.settings.issuer}`,
    "--oidc-client-id",
    "kubernetes",
    "--skip-open-browser",
  ];
  const args = ["oidc-login", "get-token", ...guide, ...flags.split(" ").filter(Boolean)];
  return run("kubectl", args, { env: { KUBECACHEDIR: scratchDirectory(), ...env } });
}

const tokenOf = async (...args: Parameters<typeof getToken>) =>
  JSON.parse(await succeed(getToken(...args))).status.token;

const asUser = (name: string) => `--oidc-auth-request-extra-params=login_hint=${name}`;

test.each([
  ["", "admin", "admin"],
  [`--grant-type=authcode --listen-address=127.0.0.1:18000 ${asUser("use")}`, "use", "use"],
  [`--grant-type=authcode-keyboard --oidc-redirect-url=http://localhost:8000 ${asUser("view")}`, "view", "view"],
  ["--grant-type=device-code --oidc-extra-scope=groups,email -v0", "admin", "admin"],
  ["--username=robot --password=anything", "robot", "admin"],
])("the API accepts the token of %j", async (flags, username, role) => {
  const token = await tokenOf(flags);
  const review = JSON.parse(await succeed(tenant.kubectl(["auth", "whoami", "--output=json", "--token", token])));
  expect(review.status.userInfo).toMatchObject({
    username,
    groups: expect.arrayContaining([`${tenant.name}-${role}`]),
  });
});

const PASSWORD = "--username=a --password=b";
const BY_KUBECTL = "Unable to connect to the server: getting credentials: exec: executable kubectl failed";

test.each<[string, string, (() => string)?]>([
  [`${PASSWORD} --oidc-client-secret=x`, "invalidClient"],
  ["--grant-type=device-code --oidc-client-id=other", "invalidClient"],
  ["--grant-type=client-credentials --oidc-client-secret=x", "clientRefused"],
  ["--username=a", "noPassword"],
  ["--grant-type=password", "noPassword"],
  ["--login=devicecode", "unknownFlag"],
  ["--oidc-issuer-url=https://127.0.0.1:1", "issuerUnreachable"],
  ["an issuer with a final slash", "wrongIssuer", () => `--oidc-issuer-url=${tenant.settings.issuer}/`],
  [
    "another CA",
    "issuerCa",
    async () => `--certificate-authority=${(await createCertificates(scratchDirectory())).ca.certFile}`,
  ],
  ["--certificate-authority=/absent", "pluginFailed"],
  ["--certificate-authority-data=abc", "pluginFailed"],
  ["--grant-type=magic", "pluginFailed"],
  ["--oidc-request-header=a", "pluginFailed"],
  ["--authentication-timeout-sec=x", "pluginFailed"],
  ["--force-refresh=maybe", "pluginFailed"],
  ["--oidc-issuer-url=", "pluginFailed"],
])("%s is refused, and known as %s", async (...[flags, failure, computed]) => {
  const { code, stdout, stderr } = await getToken((await computed?.()) ?? flags);
  expect({ code, stdout }).toEqual({ code: 1, stdout: "" });
  expect(new ClusterError(stderr + BY_KUBECTL, "dev", "login").failure).toBe(failure);
});

test.each(["--grant-type=authcode-keyboard", "--listen-address=127.0.0.1:28123"])(
  "with %s the issuer refuses the redirect",
  async (flags) => {
    expect(await getToken(flags)).toEqual({ code: 1, stdout: "", stderr: expect.stringContaining("redirect_uri") });
  },
);

test("a token is cached for its flags, and shared by the grants that need a browser", async () => {
  const cache = { KUBECACHEDIR: scratchDirectory() };
  const first = await tokenOf("", cache);
  // This grant would be refused, so only the cache can answer.
  expect(await tokenOf("--grant-type=authcode-keyboard --username=unused", cache)).toBe(first);
  expect(await tokenOf(asUser("view"), cache)).not.toBe(first);
  expect((await getToken("--grant-type=authcode-keyboard --token-cache-storage=none", cache)).code).toBe(1);
  expect((await getToken("--grant-type=client-credentials", cache)).code).toBe(1);
});

test("it gives its version", async () => {
  expect(await succeed(tenant.run("kubectl", ["oidc-login", "--version"]))).toMatch(/^kubelogin version \S+\n$/);
});

withStandIn("the stand-in", () => {
  test("keeps a token for each of the sandbox's users", async () => {
    const cache = { KUBECACHEDIR: scratchDirectory() };
    expect(await tokenOf("", { ...cache, DEVSPACE_SANDBOX_USER: "view" })).not.toBe(await tokenOf("", cache));
  });

  test("does not connect to an issuer at any other address", async () => {
    let connections = 0;
    const elsewhere = net.createServer((socket) => socket.destroy()).on("connection", () => connections++);
    await once(elsewhere.listen(0, "127.0.0.2"), "listening");
    const { code, stderr } = await getToken(`--oidc-issuer-url=https://127.0.0.2:${(elsewhere.address() as any).port}`);
    elsewhere.close();
    expect({ code, connections }).toEqual({ code: 1, connections: 0 });
    expect(stderr).toContain("the sandbox signs in nowhere else");
  });
});

withReal("with a plugin that prompts", () => {
  function projectWith(connection: string, name: string) {
    const project = new Project(tenant).write(`
      const connection = lib.Connection.${connection};
      new lib.Redis(new lib.TenantStack(app, "${name}", { ...props, connection }), "${name}", { version: "8" });`);
    const env = { KUBECACHEDIR: scratchDirectory(), CDKTF_OUTPUT: project.outdir, TF_VAR_pw: "-a, b" };
    const login = () => run(process.execPath, ["dist/cli/main.js", "login", name], { env, cwd: project.directory });
    return { project, env, login };
  }

  test.each([
    ["guide", 'oidc({ extraArgs: ["--token-cache-dir=relative"] })', true],
    ["keyboard", 'oidc({ grant: "authcode-keyboard" })', true],
    ["device", 'oidc({ grant: "device-code" })', true],
    ["issued", "kubeconfig()", true],
    ["password", 'oidc({ grant: "password", username: "admin", password: lib.Secret.variable("pw") })', false],
  ])("the %s connection deploys", async (name, connection, needsPerson) => {
    const { project, env, login } = projectWith(connection, name);
    const deploy = () => project.cdktf(["deploy", name, "--auto-approve"], { env });
    if (needsPerson) {
      const refused = await deploy();
      expect(refused.code).toBe(1);
      expect((refused.stdout + refused.stderr).replace(/[\s│]+/g, " ")).toContain("not signed in");
      expect(await succeed(login())).toBe(`${name}: signed in as admin\n`);
    }
    expect(await succeed(deploy())).toContain(`Redis/${name} is ready`);
  });

  test("a login that is ended at the prompt leaves the token cache unlocked", async () => {
    const { project, env, login } = projectWith('oidc({ grant: "authcode-keyboard" })', "ended");
    const pipe = ["-c", 'exec "$0" dist/cli/main.js login ended < <(exec sleep 170 2>&-)', process.execPath];
    const first = tenant.start("bash", pipe, { env, cwd: project.directory, detached: true });
    await eventually(() => first.output.stderr.includes("Enter code:"));
    first.child.kill("SIGTERM");
    await first.result;
    expect(await succeed(login())).toBe("ended: signed in as admin\n");
    process.kill(-first.child.pid!, "SIGKILL");
  });
});
