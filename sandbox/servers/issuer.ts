import { generateKeyPairSync, randomBytes } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import https from "node:https";
import type { Configuration, errors, default as Provider } from "oidc-provider" with { "resolution-mode": "import" };
import { DEVSPACE } from "../../core/platform/devspace";
import { issuerLibrary } from "../tools";
import { DEFAULT_USER } from "../users";
import type { KeyPair } from "./certificates";
import { listen, LOOPBACK } from "./server";

const REALM = new URL(DEVSPACE.issuer).pathname;
const SIGN_IN = `${REALM}/sign-in`;
const DAY_SECONDS = 24 * 60 * 60;

interface Library {
  readonly default: typeof Provider;
  readonly errors: typeof errors;
}

type GroupsOf = (username: string) => Promise<string[]>;

/** Starts the OIDC server that takes Keycloak's place, and returns its issuer URL. */
export async function startIssuer(serving: KeyPair, keycloakGroupsOf: GroupsOf): Promise<string> {
  const server = https.createServer({ cert: serving.cert, key: serving.key });
  const issuer = `https://${LOOPBACK}:${await listen(server)}${REALM}`;
  const { default: OidcProvider, errors: oidcErrors } = (await import(issuerLibrary())) as Library;
  const provider = new OidcProvider(issuer, configuration(keycloakGroupsOf));

  provider.registerGrantType(
    "password",
    async (context) => {
      const { username, password } = context.oidc.params as { username?: string; password?: string };
      if (!username || !password)
        throw new oidcErrors.CustomOIDCProviderError("invalid_grant", "Invalid user credentials");
      const claims = { sub: username, preferred_username: username, groups: await keycloakGroupsOf(username) };
      const idToken = await Object.assign(new provider.IdToken(claims, { ctx: context }), { scope: "openid" }).issue({
        use: "idtoken",
      });
      context.body = { token_type: "Bearer", id_token: idToken, access_token: idToken, expires_in: DAY_SECONDS };
    },
    ["username", "password", "scope"],
  );
  provider.registerGrantType("client_credentials", () => {
    const reason = "Public client not allowed to retrieve service account";
    throw new oidcErrors.CustomOIDCProviderError("unauthorized_client", reason);
  });

  const serve = provider.callback();
  server.on("request", (request: IncomingMessage, response: ServerResponse) => {
    const url = request.url ?? "";
    if (url.startsWith(SIGN_IN)) {
      signIn(provider, request, response).catch(() => response.writeHead(400).end());
    } else if (url.startsWith(`${REALM}/`)) {
      void serve(Object.assign(request, { originalUrl: url, url: url.slice(REALM.length) }), response);
    } else {
      response.writeHead(404).end();
    }
  });
  return issuer;
}

function configuration(keycloakGroupsOf: GroupsOf): Configuration {
  const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  const lifetimes = ["AccessToken", "IdToken", "RefreshToken", "DeviceCode", "Grant", "Interaction", "Session"];
  return {
    clients: [
      {
        client_id: DEVSPACE.clientId,
        token_endpoint_auth_method: "none",
        redirect_uris: ["http://localhost:8000", "http://localhost:18000"],
        grant_types: [
          "authorization_code",
          "refresh_token",
          "urn:ietf:params:oauth:grant-type:device_code",
          "password",
          "client_credentials",
        ],
      },
    ],
    jwks: { keys: [privateKey.export({ format: "jwk" })] },
    cookies: { keys: [randomBytes(32).toString("hex")] },
    claims: { openid: ["sub", "preferred_username", "groups"] },
    conformIdTokenClaims: false,
    // Keycloak issues a refresh token even without the scope offline_access.
    issueRefreshToken: () => true,
    pkce: { required: () => false },
    features: { devInteractions: { enabled: false }, deviceFlow: { enabled: true } },
    interactions: { url: () => SIGN_IN },
    ttl: Object.fromEntries(lifetimes.map((name) => [name, DAY_SECONDS])),
    findAccount: (_, username) => ({
      accountId: username,
      claims: async () => ({ sub: username, preferred_username: username, groups: await keycloakGroupsOf(username) }),
    }),
    renderError: (context, error) => {
      context.body = error;
    },
  };
}

/** The login page. It asks for no password, and signs in the user in `login_hint`, or else the admin. */
async function signIn(provider: Provider, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const { params } = await provider.interactionDetails(request, response);
  const accountId = typeof params.login_hint === "string" ? params.login_hint : DEFAULT_USER;
  const grant = new provider.Grant({ accountId, clientId: DEVSPACE.clientId });
  grant.addOIDCScope(String(params.scope));
  const result = { login: { accountId }, consent: { grantId: await grant.save() } };
  await provider.interactionFinished(request, response, result);
}
