import { createHash, randomBytes, X509Certificate } from "node:crypto";
import fs from "node:fs";
import { homedir } from "node:os";
import { expandHome } from "../../core/basics/home";
import { messageOf } from "../../core/basics/user-error";
import { Browser, confirmDevice, encodeForm, type Form, type Page } from "./browser";
import type { Flags } from "./flags";

interface Endpoints {
  readonly issuer: string;
  readonly authorization_endpoint: string;
  readonly device_authorization_endpoint: string;
  readonly token_endpoint: string;
}

interface Session {
  readonly browser: Browser;
  readonly endpoints: Endpoints;
  readonly flags: Flags;
  readonly user: string;
  readonly client: Form;
  readonly scope: string;
}

/** Each grant does what a person would, and returns the form that the token endpoint wants next. */
const GRANTS: Record<string, { label: string; prepare: (session: Session) => Form | Promise<Form> }> = {
  authcode: { label: "authcode-browser", prepare: (session) => authorize(session, localServerOf(session.flags)) },
  "authcode-keyboard": { label: "authcode-keyboard", prepare: (session) => authorize(session, undefined) },
  "device-code": { label: "device-code", prepare: authorizeDevice },
  password: {
    label: "ropc",
    prepare: ({ flags, scope }) => {
      const [username, password] = [flags.text("username"), flags.text("password")];
      if (username && password) return { grant_type: "password", username, password, scope };
      // kubelogin would ask for what is missing, and nobody is there to answer.
      throw new Error(`could not read a ${username ? "password" : "username"}: read error: EOF`);
    },
  },
  "client-credentials": { label: "client-credentials", prepare: () => ({ grant_type: "client_credentials" }) },
};

/** Runs the grant that the flags ask for, and returns the ID token. Errors are worded like kubelogin's. */
export async function signIn(flags: Flags, user: string, sandboxCa: string): Promise<string> {
  const ca = await during("oidc error: could not load the TLS client config", () => authoritiesOf(flags) || sandboxCa);
  const browser = new Browser(flags.isOn("insecure-skip-tls-verify") ? undefined : ca);
  const endpoints = await during("oidc error: oidc discovery error", async () => {
    const issuer = flags.required("oidc-issuer-url");
    const page = await browser.open(new URL(`${issuer.replace(/\/$/, "")}/.well-known/openid-configuration`));
    if (page.status !== 200) throw new Error(`${page.status}: ${page.body}`);
    const found = JSON.parse(page.body) as Endpoints;
    if (found.issuer === issuer) return found;
    throw new Error(`oidc: "${issuer}" did not match the issuer URL returned by provider ("${found.issuer}")`);
  });
  const client = { client_id: flags.text("oidc-client-id"), client_secret: flags.text("oidc-client-secret") };
  const scope = [...flags.list("oidc-extra-scope"), "openid"].join(" ");

  const grant = GRANTS[flags.grant];
  if (!grant) throw new Error(`no grant is called ${flags.grant}`);
  return during(`${grant.label} error`, async () => {
    const form = await grant.prepare({ browser, endpoints, flags, user, client, scope });
    const page = await browser.open(new URL(endpoints.token_endpoint), { ...client, ...form });
    return answerOf(page, "id_token");
  });
}

/** The CAs that the flags name, as PEM. They replace the machine's own. */
function authoritiesOf(flags: Flags): string {
  const files = flags.list("certificate-authority").map((file) => fs.readFileSync(expandHome(file, homedir())));
  const inline = flags.list("certificate-authority-data").map((data) => Buffer.from(data, "base64"));
  // Parsed only to refuse what is not a certificate.
  for (const pem of [...files, ...inline]) new X509Certificate(pem);
  return [...files, ...inline].join("\n");
}

/** Where kubelogin would wait for the browser's redirect. */
function localServerOf(flags: Flags): string {
  const [address = "127.0.0.1:8000"] = flags.list("listen-address");
  return `http://localhost${address.slice(address.lastIndexOf(":"))}`;
}

async function authorize(session: Session, defaultRedirect: string | undefined): Promise<Form> {
  const { browser, endpoints, flags, user, client, scope } = session;
  const verifier = randomBytes(32).toString("base64url");
  const redirect = flags.text("oidc-redirect-url") ?? defaultRedirect;
  const query = encodeForm({
    client_id: client.client_id,
    response_type: "code",
    redirect_uri: redirect,
    scope,
    login_hint: user,
    code_challenge: createHash("sha256").update(verifier).digest("base64url"),
    code_challenge_method: "S256",
    ...flags.extraParameters,
  });
  const page = await browser.open(new URL(`${endpoints.authorization_endpoint}?${query}`));
  const code = page.url.searchParams.get("code") ?? answerOf(page, "code");
  return { grant_type: "authorization_code", code, redirect_uri: redirect, code_verifier: verifier };
}

async function authorizeDevice({ browser, endpoints, user, client, scope }: Session): Promise<Form> {
  const device = await browser.open(new URL(endpoints.device_authorization_endpoint), {
    ...client,
    scope,
    login_hint: user,
  });
  await confirmDevice(browser, new URL(answerOf(device, "verification_uri")), answerOf(device, "user_code"));
  return { grant_type: "urn:ietf:params:oauth:grant-type:device_code", device_code: answerOf(device, "device_code") };
}

/** A field of the issuer's answer, which is in the page or, after a redirect, in its address. */
function answerOf(page: Page, field: string): string {
  const answer = (
    page.body.startsWith("{") ? JSON.parse(page.body) : Object.fromEntries(page.url.searchParams)
  ) as Form;
  const value = answer[field];
  if (value) return value;
  throw new Error(`oauth2: "${answer.error ?? page.status}" "${answer.error_description ?? `no ${field}`}"`);
}

async function during<T>(step: string, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    // Use Go's wording, as kubelogin does.
    const refused = (error as NodeJS.ErrnoException).code === "ECONNREFUSED" ? ": connect: connection refused" : "";
    throw new Error(`get-token: authentication error: ${step}: ${messageOf(error)}${refused}`, { cause: error });
  }
}
