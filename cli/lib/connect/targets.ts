import type { Kubectl } from "../../../client/api/kubectl";
import { readObjectSecret } from "../../../client/api/tenant-secrets";
import { UserError } from "../../../core/basics/user-error";
import { objectKey } from "../../../core/contract/keys";
import type { StackDescription } from "../../../core/contract/stack-description";
import type { LiveObject } from "../../../core/kubernetes/live-object";
import { tunnelObstacle, type Way } from "../../../core/platform/access/clients";
import { chooseLogin, type ServiceObject } from "../../../core/platform/access/logins";
import { type Login, sourceOf } from "../../../core/platform/outputs/binding";
import { bindingValues } from "../../../core/platform/outputs/binding-values";
import type { Endpoint } from "../../../core/platform/outputs/outputs";
import { liveEndpoints, liveOutput } from "../live-outputs";
import { parseKey, readObject, whyUnreadable } from "../named-object";

/** A live service, with all that it takes to sign in to it. */
export interface Target extends Omit<Way, "endpoint"> {
  readonly key: string;
  /** Inside the cloud. */
  readonly service: Endpoint;
}

interface Found extends ServiceObject {
  readonly key: string;
  readonly object: LiveObject;
  readonly service: Endpoint;
}

/** Reads the objects that arguments such as `Postgres/app-db` name, with the rights of the `use` role. */
export async function readTargets(
  kubectl: Kubectl,
  stack: StackDescription,
  keys: readonly string[],
  flags: Login,
): Promise<Target[]> {
  const all = await Promise.all(keys.map((key) => find(kubectl, stack, key)));
  return Promise.all(all.map((found) => signIn(kubectl, stack, found, chooseLogin(found, flags, all))));
}

async function find(kubectl: Kubectl, stack: StackDescription, argument: string): Promise<Found> {
  const { kind, name } = parseKey(argument);
  const key = objectKey(kind.kind, name);
  const object = await readObject(kubectl, stack, kind, name);
  const instance = liveOutput(kind, object, stack.platform, (effective) => effective);
  const [obstacle, service] = [
    tunnelObstacle(kind, instance.spec),
    liveEndpoints(kind, object, stack.platform).primary,
  ];
  if (obstacle === undefined && service) return { key, kind, object, instance, service };
  throw new UserError(`a tunnel cannot serve ${key}: ${obstacle ?? "it has no address"}`, "local-development.md");
}

async function signIn(kubectl: Kubectl, { tenant }: StackDescription, found: Found, login: Login): Promise<Target> {
  const { key, kind, object, instance, service } = found;
  const source = sourceOf(kind, instance, login);
  const stored = source && (await readObjectSecret(kubectl, tenant, object, source.name));
  const binding = bindingValues(kind, instance, tenant, login, stored);
  if (!binding) throw await whyUnreadable(kubectl, tenant, object, source ? [source] : []);
  return { key, kind, instance, service, binding, database: login.database };
}
