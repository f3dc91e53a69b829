import { explainMissingPassword } from "../../core/backups/passwords";
import type { ReadableSecret } from "../../core/platform/kind";
import { objectKey } from "../../core/contract/keys";
import type { Endpoint } from "../../core/platform/outputs/outputs";
import { emptyValuesMessage, isUnfilled, whatFills } from "../../core/platform/outputs/secret-values";
import type { StackDescription } from "../../core/contract/stack-description";
import { UserError } from "../../core/basics/user-error";
import { listOf } from "../../core/basics/wording";
import { tenantAccess } from "../../client/api/access";
import { Kubectl } from "../../client/api/kubectl";
import { readObjectSecret } from "../../client/api/tenant-secrets";
import { liveEndpoints, liveOutput } from "../lib/live-outputs";
import { parseKey, readObject, whyUnreadable } from "../lib/named-object";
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
    const values = await readObjectSecret(kubectl, stack.tenant, object, secret.name);
    if (values) written.push({ ...secret, values });
  }
  if (written.length === 0) throw await whyUnreadable(kubectl, stack.tenant, object, wanted);
  const found = withoutUnfilled(written);
  for (const secret of wanted) {
    const values = written.find((other) => other.name === secret.name)?.values ?? {};
    const missing = secret.keys.filter((entry) => !Object.hasOwn(values, entry));
    if (missing.length === 0) continue;
    const remedy = explainMissingPassword(object) ?? whatFills(secret.name);
    printProgress(`warning: ${secret.name} has no ${listOf(missing, "or")} yet; ${remedy}`);
  }

  const endpoints = liveEndpoints(kind, object, stack.platform);
  const accounts = liveOutput(kind, object, stack.platform, ({ spec }) =>
    accountsOf(kind, spec, endpoints.primary, found),
  );
  const secrets = found.map(({ name: secret, values }) => ({ name: secret, values }));
  return { key, kind: kind.kind, name, endpoints, accounts, secrets };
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
