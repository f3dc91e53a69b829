import { findKind, KINDS } from "../../core/platform/catalogue";
import { API_VERSION } from "../../core/platform/devspace";
import type { Kind, ReadableSecret } from "../../core/platform/kind";
import type { LiveObject } from "../../core/kubernetes/live-object";
import { objectKey } from "../../core/contract/keys";
import type { Endpoint } from "../../core/platform/outputs/outputs";
import { readinessOf } from "../../core/platform/health/readiness";
import { emptyValuesMessage, isUnfilled, whatFills } from "../../core/platform/outputs/secret-values";
import type { StackDescription } from "../../core/contract/stack-description";
import { UserError } from "../../core/basics/user-error";
import { didYouMean, listOf, quote } from "../../core/basics/wording";
import { tenantAccess } from "../../client/api/access";
import { Kubectl } from "../../client/api/kubectl";
import { ignoring } from "../../client/api/failures";
import { readCircumstances } from "../../client/api/tenant-parts";
import { readTenantSecret } from "../../client/api/tenant-secrets";
import { liveEndpoints, liveOutput } from "../lib/live-outputs";
import { printProgress } from "../../client/process/terminal";
import { type Account, accountsOf, type SecretContents } from "./accounts";

type FoundSecret = SecretContents & ReadableSecret;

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
    throw new UserError(`${key} has no credentials; platform ${stack.platform} generates none for its current spec`);
  }
  const written: FoundSecret[] = [];
  for (const secret of wanted) {
    const values = await readTenantSecret(kubectl, stack.tenant, secret.name);
    if (values) written.push({ ...secret, values });
  }
  if (written.length === 0) throw await whyUnreadable(kubectl, stack.tenant, object, wanted);
  const found = withoutUnfilled(written);
  for (const secret of wanted) {
    const values = written.find((other) => other.name === secret.name)?.values ?? {};
    const missing = secret.keys.filter((entry) => !Object.hasOwn(values, entry));
    if (missing.length === 0) continue;
    printProgress(`warning: ${secret.name} has no ${listOf(missing, "or")} yet; ${whatFills(secret.name)}`);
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
  // Also accept the lower-case and plural forms, as kubectl does.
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

/** Drops each Secret that has an empty value, with a warning. Fails if no Secret is left. */
function withoutUnfilled(secrets: readonly FoundSecret[]): FoundSecret[] {
  const complaints = new Map(
    secrets.flatMap(({ name, keys, values }) => {
      const empty = keys.filter((key) => Object.hasOwn(values, key) && isUnfilled(key, values[key] ?? ""));
      return empty.length > 0 ? [[name, emptyValuesMessage(name, empty)] as const] : [];
    }),
  );
  if (complaints.size === secrets.length) throw new UserError([...complaints.values()].join("\n"));
  for (const complaint of complaints.values()) printProgress(`warning: ${complaint}`);
  return secrets.filter(({ name }) => !complaints.has(name));
}

/** Finds out why no Secret could be read. The API answers alike for a missing Secret and for a missing permission. */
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
  const { ready, message } = readinessOf(object, await readCircumstances(kubectl, tenant, [object]));
  const name = secrets[0]?.name ?? "";
  const remedy = ready ? whatFills(name) : `the object is not ready: ${message}`;
  return new UserError(`the platform has not written the Secret ${name} yet; ${remedy}`);
}
