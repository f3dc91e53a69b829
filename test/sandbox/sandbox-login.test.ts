import { once } from "node:events";
import net from "node:net";
import { newTenant, succeed, type Tenant, type TenantRunOptions } from "../support/sandbox";

let tenant: Tenant;
beforeAll(async () => {
  tenant = await newTenant();
});

function getToken(flags: string[], options?: TenantRunOptions) {
  const usual = [`--oidc-issuer-url=${tenant.settings.issuer}`, "--oidc-client-id", "kubernetes"];
  return tenant.run("kubectl-oidc_login", ["get-token", ...usual, ...flags], options);
}

const tokenOf = async (...args: Parameters<typeof getToken>) =>
  JSON.parse(await succeed(getToken(...args))).status.token;

test.each([
  ["--grant-type=authcode --skip-open-browser", "use", "use"],
  ["--grant-type=authcode-keyboard --oidc-redirect-url=http://localhost:18000", "use", "use"],
  ["--grant-type=device-code --oidc-extra-scope=groups,email", "use", "use"],
  ["--username=robot --password=anything", "robot", "admin"],
])("the API accepts the token of %s", async (flags, username, role) => {
  const token = await tokenOf([...flags.split(" "), "--token-cache-storage=none"], { user: "use" });
  const review = JSON.parse(await succeed(tenant.kubectl(["auth", "whoami", "--output=json", "--token", token])));
  expect(review.status.userInfo).toMatchObject({
    username,
    groups: expect.arrayContaining([`${tenant.name}-${role}`]),
  });
});

test.each([
  ["--oidc-client-secret=x", "invalid_client"],
  ["--oidc-client-id=other", "invalid_client"],
  ["--grant-type=client-credentials", "Public client not allowed"],
  ["--grant-type=authcode-keyboard", "redirect_uri"],
  ["--grant-type=magic", "grant-type must be one of"],
  ["--login=devicecode", "unknown flag: --login"],
  ["--oidc-issuer-url=", "--oidc-issuer-url is missing"],
])("%s is refused", async (flag, reason) => {
  expect(await getToken([flag, "--force-refresh"])).toEqual({
    code: 1,
    stdout: "",
    stderr: expect.stringContaining(reason),
  });
});

test("it does not connect to an issuer at any other address", async () => {
  let connections = 0;
  const elsewhere = net.createServer((socket) => socket.destroy()).on("connection", () => connections++);
  await once(elsewhere.listen(0, "127.0.0.2"), "listening");
  const { code, stderr } = await getToken([`--oidc-issuer-url=https://127.0.0.2:${(elsewhere.address() as any).port}`]);
  elsewhere.close();
  expect({ code, connections }).toEqual({ code: 1, connections: 0 });
  expect(stderr).toContain("the sandbox signs in nowhere else");
});

test("a token is cached for its user", async () => {
  const first = await tokenOf([]);
  // This grant would be refused, so only the cache can answer.
  expect(await tokenOf(["--grant-type=client-credentials"])).toBe(first);
  expect(await tokenOf([], { user: "view" })).not.toBe(first);
});

test("it gives its version like kubelogin", async () => {
  expect(await succeed(tenant.run("kubectl", ["oidc-login", "--version"]))).toMatch(/^kubelogin version v1\./);
});
