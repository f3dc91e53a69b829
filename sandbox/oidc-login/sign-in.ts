import { createHash, randomBytes } from "node:crypto";
import { messageOf } from "../../platform/user-error";
import { Browser, encodeForm, type Form, type Page } from "./browser";
import type { Flags } from "./flags";

interface Endpoints {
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
  authcode: { label: "authcode-browser", prepare: (session) => authorize(session, "http://localhost:8000") },
  "authcode-keyboard": { label: "authcode-keyboard", prepare: (session) => authorize(session, undefined) },
  "device-code": { label: "device-code", prepare: authorizeDevice },
  password: {
    label: "ropc",
    prepare: ({ flags, scope }) => {
      // kubelogin would ask for what is missing, and nobody is there to answer.
      return {
        grant_type: "password",
        username: flags.required("username"),
        password: flags.required("password"),
        scope,
      };
    },
  },
  "client-credentials": { label: "client-credentials", prepare: () => ({ grant_type: "client_credentials" }) },
};

/** Runs the grant that the flags ask for, and returns the ID token. Errors are worded like kubelogin's. */
export async function signIn(flags: Flags, user: string, ca: string): Promise<string> {
  const browser = new Browser(ca);
  const endpoints = await during("oidc error: oidc discovery error", async () => {
    const issuer = flags.required("oidc-issuer-url");
    const page = await browser.open(new URL(`${issuer.replace(/\/$/, "")}/.well-known/openid-configuration`));
    if (page.status !== 200) throw new Error(`${page.status}: ${page.body}`);
    return JSON.parse(page.body) as Endpoints;
  });
  const client = { client_id: flags.text("oidc-client-id"), client_secret: flags.text("oidc-client-secret") };
  const scope = [...flags.list("oidc-extra-scope"), "openid"].join(" ");

  const automatic = flags.text("username") ? "password" : "authcode";
  const asked = flags.text("grant-type") ?? "auto";
  const grant = GRANTS[asked === "auto" ? automatic : asked];
  if (!grant) throw new Error(`no grant is called ${asked}`);
  return during(`${grant.label} error`, async () => {
    const form = await grant.prepare({ browser, endpoints, flags, user, client, scope });
    const page = await browser.open(new URL(endpoints.token_endpoint), { ...client, ...form });
    return answerOf(page, "id_token");
  });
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
  const verification = new URL(answerOf(device, "verification_uri"));
  const xsrf = /name="xsrf" value="([^"]+)"/.exec((await browser.open(verification)).body)?.[1];
  await browser.open(verification, { xsrf, user_code: answerOf(device, "user_code"), confirm: "yes" });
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

async function during<T>(step: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    // Go's words for it, which is what a user of kubelogin sees.
    const refused = (error as NodeJS.ErrnoException).code === "ECONNREFUSED" ? ": connect: connection refused" : "";
    throw new Error(`get-token: authentication error: ${step}: ${messageOf(error)}${refused}`, { cause: error });
  }
}
