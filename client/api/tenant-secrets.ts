import { mapValues } from "../../core/basics/values";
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
