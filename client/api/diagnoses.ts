import { noBackupRole } from "../../core/platform/backups/api";
import { API_GROUP } from "../../core/platform/devspace";
import { CA_VARIABLE, TOKEN_VARIABLE } from "../../core/contract/stack-description";

/** How a call to the tenant authenticates. A call to a managed cluster uses neither. */
export type Credential = "login" | "token";

export interface Diagnosis {
  readonly cause: string;
  readonly remedy: string;
}

interface KnownFailure {
  readonly symptom: RegExp;
  /** Limits the diagnosis to calls with these credentials, since the symptom has another cause elsewhere. */
  readonly only?: readonly Credential[];
  /** `found` holds the capture groups of `symptom`. */
  readonly explain: (stack: string, ...found: string[]) => Diagnosis;
}

const TENANT: readonly Credential[] = ["login", "token"];

/** What kubelogin prints when it needs a person. */
export const LOGIN_PROMPT = /Please visit the following URL|Please enter the following code/;

export const INSTALL_KUBELOGIN = "install int128/kubelogin as kubectl-oidc_login (Azure's kubelogin is another tool)";

export function issuerUnreachable(): Diagnosis {
  return {
    cause: "the OIDC issuer cannot be reached",
    remedy: "allow HTTPS from this machine to Keycloak (port 443), and check the connection's issuer",
  };
}

export function wrongIssuer(): Diagnosis {
  return {
    cause: "there is no OIDC issuer at that URL",
    remedy: "copy --oidc-issuer-url from the issued kubeconfig to the connection's issuer",
  };
}

export function notInGroup(tenant: string): Diagnosis {
  return {
    cause: `you have no role in ${tenant}`,
    remedy: `check the stack's tenant, and ask DevSpace to add you to the Keycloak group ${tenant}-admin`,
  };
}

export function noSuchTenant(tenant: string): Diagnosis {
  return { cause: `the tenant ${tenant} does not exist`, remedy: "check its spelling, or ask DevSpace to create it" };
}

export function kindNotServed(kind: string): Diagnosis {
  return {
    cause: `the cloud does not serve the kind ${kind}`,
    remedy: `\`kubectl api-resources --api-group=${API_GROUP}\` lists its kinds; they are not CRDs, so \`kubectl get crd\` does not`,
  };
}

export const KUBERNETES_PROVIDER: Diagnosis = {
  cause: "a tenant may not list CRDs, which hashicorp/kubernetes does for each kubernetes_manifest",
  remedy: "declare the object with its class or with TenantObject, which make a kubectl_manifest",
};

export function ordinaryObject(resource: string): Diagnosis {
  return {
    cause: `a tenant may create only objects of ${API_GROUP}, not ${resource}`,
    remedy: "deploy it to a managed Kubernetes cluster, with a WorkloadStack",
  };
}

/** The first match wins. Login plugin failures come first, since kubectl adds its own error to each. */
const KNOWN_FAILURES = {
  noBrowser: {
    symptom: /could not open the browser|open browser failed/,
    explain: (stack) => ({
      cause: "you are not signed in, and this machine has no browser",
      remedy: `use Connection.oidc({ grant: "authcode-keyboard" }), and run \`cdktf-devspace login ${stack}\``,
    }),
  },
  signedOut: {
    symptom: LOGIN_PROMPT,
    explain: (stack) => ({ cause: "you are not signed in", remedy: `run \`cdktf-devspace login ${stack}\`` }),
  },
  badKubeconfig: {
    symptom: /error loading config file "([^"]+)": (illegal base64|no kind "\S+")?/,
    explain: (_stack, file, reason) => ({
      cause: `kubectl cannot read the kubeconfig ${file}${reason ? ` (${reason})` : ""}`,
      remedy: "replace the file with the kubeconfig that you were issued",
    }),
  },
  noPlugin: {
    symptom: /unknown command "oidc-login"|executable \S*kubelogin not found/,
    explain: () => ({ cause: "the kubelogin plugin is missing", remedy: INSTALL_KUBELOGIN }),
  },
  otherPlugin: {
    symptom: /unknown flag: --oidc-issuer-url/,
    explain: () => ({ cause: "the installed kubelogin is not int128's", remedy: INSTALL_KUBELOGIN }),
  },
  unknownFlag: {
    symptom: /unknown flag: (--[\w-]+).*getting credentials/s,
    explain: (_stack, flag) => ({
      cause: `kubelogin has no flag ${flag}`,
      remedy: "correct it in the connection's extraArgs or the kubeconfig, or upgrade kubelogin",
    }),
  },
  issuerCa: {
    symptom: /oidc discovery error.*(x509|certificate)/,
    explain: () => ({
      cause: "the OIDC issuer's certificate is not trusted",
      remedy: "install its CA on this machine, or add --certificate-authority=FILE to the connection's extraArgs",
    }),
  },
  wrongIssuer: { symptom: /oidc discovery error.*(\b404\b|did not match)/, explain: wrongIssuer },
  issuerUnreachable: { symptom: /oidc discovery error/, explain: issuerUnreachable },
  noPassword: {
    symptom: /could not read a (password|username)/,
    explain: (stack, what) => ({
      cause: `kubelogin asks for a ${what}, and nobody can answer`,
      remedy: `run \`cdktf-devspace login ${stack}\` in a terminal, or give the connection a username and password`,
    }),
  },
  portsTaken: {
    symptom: /could not start a local server/,
    explain: () => ({
      cause: "kubelogin cannot listen for the browser, which returns only to port 8000 or 18000",
      remedy: 'free one of these ports, or use Connection.oidc({ grant: "authcode-keyboard" })',
    }),
  },
  // kubelogin's own message holds the access token, so it must not be repeated.
  noIdToken: {
    symptom: /id_token is missing in the token response/,
    explain: () => ({
      cause: "the issuer gives no ID token for this grant",
      remedy: "add --oidc-use-access-token to the connection's extraArgs",
    }),
  },
  clientRefused: {
    symptom: /client-credentials error.*(invalid|unauthorized)_client/,
    explain: () => ({
      cause: "the issuer does not allow this grant for this client and secret",
      remedy: `DevSpace's client is public, so set the clientId and secret of a client made for you, or set TF_VAR_${TOKEN_VARIABLE}`,
    }),
  },
  invalidClient: {
    symptom: /invalid_client/,
    explain: () => ({
      cause: "the issuer refuses the client (invalid_client)",
      remedy: "DevSpace's client is public: pass no --oidc-client-secret, and the issued kubeconfig's client id",
    }),
  },
  grantRefused: {
    symptom: /unauthorized_client|unsupported_grant_type/,
    explain: () => ({
      cause: "the issuer does not allow this grant",
      remedy: `remove the connection's grant; where no person can sign in, set TF_VAR_${TOKEN_VARIABLE}`,
    }),
  },
  wrongPassword: {
    symptom: /Invalid user credentials/,
    explain: () => ({ cause: "the issuer refuses the user or the password", remedy: "check both in the connection" }),
  },
  pluginFailed: {
    symptom:
      /^error: (?:get-token: (?:authentication error: )?|(?=invalid argument|--oidc-))(.+)[^]*getting credentials/m,
    explain: (_stack, reason) => ({
      cause: `kubelogin failed (${reason})`,
      remedy: "check its flags, in the connection's extraArgs or the kubeconfig",
    }),
  },
  unknownAuthority: {
    symptom: /x509: .*(unknown authority|is not trusted)/,
    only: TENANT,
    explain: () => ({
      cause: "the API's certificate is not signed by the CA in use",
      remedy: `save the issued kubeconfig again, and unset or renew TF_VAR_${CA_VARIABLE}`,
    }),
  },
  badCertificate: {
    symptom: /x509: (certificate (?:has expired|is valid for|is not valid)[^"\n]*)/,
    explain: (_stack, reason) => ({
      cause: `the API's ${reason}`,
      remedy: "check the server's address against the issued kubeconfig, and this machine's clock",
    }),
  },
  tokenRefused: {
    symptom: /\(Unauthorized\)|asked for the client to provide credentials/,
    only: ["token"],
    explain: () => ({
      cause: `the API refuses TF_VAR_${TOKEN_VARIABLE}, which has expired or is another cloud's`,
      remedy: "set a new token, or unset it to sign in",
    }),
  },
  loginRefused: {
    symptom: /\(Unauthorized\)|asked for the client to provide credentials/,
    only: ["login"],
    explain: () => ({
      cause: "the API refuses your login, so it trusts another issuer or client id",
      remedy: "compare --oidc-issuer-url and --oidc-client-id with those in the issued kubeconfig",
    }),
  },
  crdsForbidden: {
    symptom: /cannot list resource \\?"customresourcedefinitions/,
    only: TENANT,
    explain: () => KUBERNETES_PROVIDER,
  },
  noRole: {
    symptom: /cannot (?:list|get) resource "\w+" in API group "apps\.cozystack\.io" in the namespace "([^"]+)"/,
    explain: (_stack, tenant) => notInGroup(tenant),
  },
  weakRole: {
    symptom: /cannot (\w+) resource "(\w+)" in API group "apps\.cozystack\.io" in the namespace "([^"]+)"/,
    explain: (_stack, verb, resource, tenant) => ({
      cause: `your role in ${tenant} may not ${verb} ${resource}`,
      remedy: `ask DevSpace to add you to the Keycloak group ${tenant}-admin`,
    }),
  },
  noBackupRole: {
    symptom: /cannot (\w+) resource "(\w+)" in API group "backups\.cozystack\.io" in the namespace "([^"]+)"/,
    only: TENANT,
    explain: (_stack, verb, resource, tenant) => noBackupRole(verb, resource, tenant),
  },
  ordinaryObject: {
    symptom: /cannot create resource "(\w+)" in API group "[^"]*" in the namespace/,
    only: TENANT,
    explain: (_stack, resource) => ordinaryObject(resource),
  },
  noTenant: {
    symptom: /namespaces "([^"]+)" not found/,
    only: TENANT,
    explain: (_stack, tenant) => noSuchTenant(tenant),
  },
  apiUnreachable: {
    symptom: /connection (?:refused|reset)|server \S+ was refused|no such host|i\/o timeout|no route to host|: EOF/,
    explain: () => ({
      cause: "the API cannot be reached",
      remedy: "check the server's address, and the network, VPN or proxy between it and this machine",
    }),
  },
  apiDown: {
    symptom: /\((ServiceUnavailable|BadGateway|GatewayTimeout)\)/,
    explain: (_stack, answer) => ({
      cause: `the API is unavailable (${answer}), so nothing is known of the objects`,
      remedy: "try again later",
    }),
  },
  noApplications: {
    symptom: /this API does not serve/,
    explain: () => ({
      cause: `this API does not serve ${API_GROUP}`,
      remedy: "connect to DevSpace's own API, not to a managed cluster or another cloud",
    }),
  },
  kindNotServed: {
    symptom: /the server doesn't have a resource type "([^"]+)"/,
    only: TENANT,
    explain: (_stack, kind) => kindNotServed(kind),
  },
  silence: {
    symptom: /no answer within (\d+) seconds/,
    explain: (_stack, seconds) => ({
      cause: `there was no answer within ${seconds} seconds`,
      remedy: "check the network, and stop any other login that is still waiting: it locks kubelogin's token cache",
    }),
  },
} satisfies Record<string, KnownFailure>;

export type FailureName = keyof typeof KNOWN_FAILURES;

/** The known failure that the words of a failed call show, if any. */
export function diagnose(
  output: string,
  stack: string,
  credential?: Credential,
): { failure?: FailureName; diagnosis?: Diagnosis } {
  const [failure, known] =
    (Object.entries(KNOWN_FAILURES) as [FailureName, KnownFailure][]).find(
      ([, { symptom, only }]) => symptom.test(output) && (only?.some((one) => one === credential) ?? true),
    ) ?? [];
  const diagnosis = known?.explain(stack, ...(known.symptom.exec(output)?.slice(1) ?? []));
  return { failure, diagnosis };
}
