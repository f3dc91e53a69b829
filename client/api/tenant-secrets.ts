import { choosePasswords, findLogins } from "../../core/backups/passwords";
import { mapValues } from "../../core/basics/values";
import type { LiveObject } from "../../core/kubernetes/live-object";
import { ignoring } from "./failures";
import type { Kubectl } from "./kubectl";

/** The two ways to read a Secret: by name if its chart grants that, or through the `tenantsecrets` API. */
const ROUTES = [
  { api: "/api/v1", plural: "secrets" },
  { api: "/apis/core.cozystack.io/v1alpha1", plural: "tenantsecrets" },
];

/**
 * A Secret's decoded values. `undefined` if it does not exist yet or the role may not read it: the API answers alike.
 */
export async function readTenantSecret(
  kubectl: Kubectl,
  tenant: string,
  name: string,
): Promise<Record<string, string> | undefined> {
  for (const { api, plural } of ROUTES) {
    const secret = await kubectl
      .get<{ data?: Record<string, string> }>(`${api}/namespaces/${tenant}/${plural}/${encodeURIComponent(name)}`)
      .catch(ignoring("absent", "unserved", "forbidden"));
    if (secret) return mapValues(secret.data ?? {}, (encoded) => Buffer.from(encoded, "base64").toString());
  }
  return undefined;
}

/** Like `readTenantSecret`, for a Secret of this object. For a restored Postgres it has only passwords that log in. */
export async function readObjectSecret(
  kubectl: Kubectl,
  tenant: string,
  object: LiveObject,
  name: string,
): Promise<Readonly<Record<string, string>> | undefined> {
  const [own, logins] = [await readTenantSecret(kubectl, tenant, name), findLogins(object)];
  if (!own || !logins) return own;
  return choosePasswords(object, own, await readTenantSecret(kubectl, tenant, `postgres-${logins.holder}-credentials`));
}
