// The object of a tenant that an argument such as Postgres/app-db names.
import { ignoring } from "../../client/api/failures";
import type { Kubectl } from "../../client/api/kubectl";
import { readCircumstances } from "../../client/api/tenant-parts";
import { explainMissingPassword } from "../../core/backups/passwords";
import { UserError } from "../../core/basics/user-error";
import { didYouMean, quote } from "../../core/basics/wording";
import { objectKey } from "../../core/contract/keys";
import type { StackDescription } from "../../core/contract/stack-description";
import type { LiveObject } from "../../core/kubernetes/live-object";
import { findKind, KINDS } from "../../core/platform/catalogue";
import { API_VERSION } from "../../core/platform/devspace";
import { readinessOf } from "../../core/platform/health/readiness";
import type { Kind, ReadableSecret } from "../../core/platform/kind";
import { whatFills } from "../../core/platform/outputs/secret-values";

export function parseKey(argument: string): { kind: Kind; name: string } {
  const [, kindName, name] = /^(\w+)\/([a-z0-9][-a-z0-9.]*)$/.exec(argument) ?? [];
  if (kindName === undefined || name === undefined) {
    throw new UserError(`${quote(argument)} does not name an object; write Kind/name, as in Postgres/app-db`);
  }
  // Also accept the lower-case and plural forms, as kubectl does.
  const kind = findKind(kindName) ?? KINDS.find((other) => [other.kind.toLowerCase(), other.plural].includes(kindName));
  if (kind) return { kind, name };
  const reachable = KINDS.filter(({ secrets, services }) => secrets ?? services).map((other) => other.kind);
  throw new UserError(`${quote(kindName)} is not a known kind; ${didYouMean(kindName, reachable)}`);
}

export async function readObject(
  kubectl: Kubectl,
  stack: StackDescription,
  kind: Kind,
  name: string,
): Promise<LiveObject> {
  const list = await kubectl
    .get<{ items: LiveObject[] }>(`/apis/${API_VERSION}/namespaces/${stack.tenant}/${kind.plural}`)
    .catch(ignoring("unserved"));
  const object = list?.items.find(({ metadata }) => metadata.name === name);
  if (object) return object;
  const key = objectKey(kind.kind, name);
  const names = list?.items.map(({ metadata }) => metadata.name) ?? [];
  const isDeclared = stack.objects.some((declared) => declared.key === key);
  const remedy = isDeclared || names.length === 0 ? "deploy it first" : didYouMean(name, names);
  throw new UserError(`${key} does not exist in ${stack.tenant}; ${remedy}`);
}

/** Finds out why no Secret could be read. The API answers alike for a missing Secret and for a missing permission. */
export async function whyUnreadable(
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
  const ofRestore = explainMissingPassword(object);
  if (ofRestore !== undefined) return new UserError(ofRestore, "backups.md#end-a-restore");
  const { ready, message } = readinessOf(object, await readCircumstances(kubectl, tenant, [object]));
  const name = secrets[0]?.name ?? "";
  const remedy = ready ? whatFills(name) : `the object is not ready: ${message}`;
  return new UserError(`the platform has not written the Secret ${name} yet; ${remedy}`);
}
