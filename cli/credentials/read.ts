import { findKind, KINDS } from "../../platform/catalogue";
import { API_VERSION } from "../../platform/devspace";
import type { Kind, ReadableSecret } from "../../platform/kind";
import { type LiveObject, objectKey } from "../../platform/live-object";
import type { Endpoint } from "../../platform/outputs";
import { readinessOf } from "../../platform/readiness";
import type { StackDescription } from "../../platform/stack-description";
import { UserError } from "../../platform/user-error";
import { mapValues } from "../../platform/values";
import { didYouMean, listOf, quote } from "../../platform/wording";
import { tenantAccess } from "../cluster/access";
import { Kubectl } from "../cluster/kubectl";
import { ignoring } from "../cluster/managed-cluster";
import { liveEndpoints, liveOutput } from "../status/live-outputs";
import { printProgress } from "../terminal";
import { type Account, accountsOf, type SecretContents } from "./accounts";

const TENANT_SECRETS = "/apis/core.cozystack.io/v1alpha1";

export interface Credentials {
  readonly key: string;
  readonly kind: string;
  readonly name: string;
  readonly endpoints: Readonly<Record<string, Endpoint>>;
  readonly accounts: readonly Account[];
  readonly secrets: readonly SecretContents[];
}

/** Reads what the platform has generated for an object of the tenant, with the rights of the `use` role. */
export async function readCredentials(stack: StackDescription, argument: string): Promise<Credentials> {
  const { kind, name } = parseKey(argument);
  const key = objectKey(kind.kind, name);
  if (!kind.secrets) throw new UserError(`the platform generates no credentials for a ${kind.kind}`);
  const kubectl = new Kubectl(tenantAccess(stack));
  const object = await readObject(kubectl, stack, kind, name);

  const declared = liveOutput(kind, object, stack.platform, (instance) => kind.secrets?.(instance) ?? {});
  const wanted = Object.values(declared).filter(({ keys }) => keys.length > 0);
  if (wanted.length === 0) {
    throw new UserError(`${key} has no credentials; with its spec, on platform ${stack.platform}, none are generated`);
  }
  const found: (SecretContents & ReadableSecret)[] = [];
  for (const secret of wanted) {
    const values = await readSecret(kubectl, stack.tenant, secret);
    if (values) found.push({ ...secret, values });
  }
  if (found.length === 0) throw await whyUnreadable(kubectl, stack.tenant, object, wanted);
  for (const secret of wanted) {
    const values = found.find((other) => other.name === secret.name)?.values ?? {};
    const missing = secret.keys.filter((entry) => !Object.hasOwn(values, entry) || values[entry] === "");
    if (missing.length > 0) printProgress(`warning: ${secret.name} has no ${listOf(missing, "or")} yet`);
  }

  const endpoints = liveEndpoints(kind, object, stack.platform);
  const accounts = liveOutput(kind, object, stack.platform, ({ spec }) =>
    accountsOf(kind, spec, endpoints.primary, found),
  );
  const secrets = found.map(({ name: secret, values }) => ({ name: secret, values }));
  return { key, kind: kind.kind, name, endpoints, accounts, secrets };
}

function parseKey(argument: string): { kind: Kind; name: string } {
  const [, kindName, name] = /^(\w+)\/([a-z0-9][-a-z0-9.]*)$/.exec(argument) ?? [];
  if (kindName === undefined || name === undefined) {
    throw new UserError(`${quote(argument)} does not name an object; write Kind/name, as in Postgres/app-db`);
  }
  // As kubectl takes it, too.
  const kind = findKind(kindName) ?? KINDS.find((other) => [other.kind.toLowerCase(), other.plural].includes(kindName));
  if (kind) return { kind, name };
  const generating = KINDS.filter(({ secrets }) => secrets).map((other) => other.kind);
  throw new UserError(`${quote(kindName)} is not a known kind; ${didYouMean(kindName, generating)}`);
}

async function readObject(kubectl: Kubectl, stack: StackDescription, kind: Kind, name: string): Promise<LiveObject> {
  const list = await kubectl
    .get<{ items: LiveObject[] }>(`/apis/${API_VERSION}/namespaces/${stack.tenant}/${kind.plural}`)
    .catch(ignoring(/\(NotFound\)/));
  const object = list?.items.find(({ metadata }) => metadata.name === name);
  if (object) return object;
  const key = objectKey(kind.kind, name);
  const names = list?.items.map(({ metadata }) => metadata.name) ?? [];
  const isDeclared = stack.objects.some((declared) => declared.key === key);
  const remedy = isDeclared || names.length === 0 ? "deploy it first" : didYouMean(name, names);
  throw new UserError(`${key} does not exist in ${stack.tenant}; ${remedy}`);
}

/** A tenant may get a Secret only by its exact name, and only once the chart has granted that. */
async function readSecret(
  kubectl: Kubectl,
  tenant: string,
  { name, tenantSecretsOnly }: ReadableSecret,
): Promise<Record<string, string> | undefined> {
  const read = (api: string, plural: string): Promise<{ data?: Record<string, string> } | undefined> =>
    kubectl
      .get<{ data?: Record<string, string> }>(`${api}/namespaces/${tenant}/${plural}/${encodeURIComponent(name)}`)
      .catch(ignoring(/\((NotFound|Forbidden)\)/));
  const secret =
    (tenantSecretsOnly ? undefined : await read("/api/v1", "secrets")) ?? (await read(TENANT_SECRETS, "tenantsecrets"));
  return secret && mapValues(secret.data ?? {}, (encoded) => Buffer.from(encoded, "base64").toString());
}

/** A Secret that is not written yet is refused just as one that the role may not read. */
async function whyUnreadable(
  kubectl: Kubectl,
  tenant: string,
  object: LiveObject,
  secrets: readonly ReadableSecret[],
): Promise<UserError> {
  const resourceAttributes = { namespace: tenant, verb: "get", group: "core.cozystack.io", resource: "tenantsecrets" };
  const { allowed } = await kubectl.review<{ allowed: boolean }>("authorization.k8s.io", "SelfSubjectAccessReview", {
    resourceAttributes,
  });
  if (!allowed) {
    return new UserError(`your role may not read Secrets; ask DevSpace to add you to the Keycloak group ${tenant}-use`);
  }
  const { ready, message } = readinessOf(object);
  const remedy = ready ? "it can lag behind Ready, so try again shortly" : `the object is not ready: ${message}`;
  return new UserError(`the platform has not written the Secret ${secrets[0]?.name ?? ""} yet; ${remedy}`);
}
