import { z } from "zod";
import type { LiveObject } from "../../platform/live-object";
import type { StackDescription } from "../../platform/stack-description";
import { UserError } from "../../platform/user-error";
import { parseYaml } from "../../platform/yaml/parse";
import { tenantAccess } from "./access";
import { ClusterError } from "./failures";
import { Kubectl } from "./kubectl";
import { resourceOf } from "./tenant-objects";

/** A workload stack's cluster has not been deployed, or has no kubeconfig to read yet. None of its objects is live. */
export class ClusterAbsentError extends UserError {
  constructor(
    message: string,
    /** The tenant's `Kubernetes` object, where only the kubeconfig is missing. */
    readonly object?: LiveObject,
  ) {
    super(message);
  }
}

const kubeconfigSchema = z.object({
  clusters: z.tuple([
    z.object({ cluster: z.object({ server: z.string(), "certificate-authority-data": z.string() }) }),
  ]),
  users: z.tuple([
    z.object({ user: z.object({ "client-certificate-data": z.string(), "client-key-data": z.string() }) }),
  ]),
});

type AdminKubeconfig = z.infer<typeof kubeconfigSchema>;

/** The address and the admin's key pair, and nothing else of the kubeconfig: no `exec` in it is ever run. */
export interface ClusterAdmin {
  readonly cluster: AdminKubeconfig["clusters"][0]["cluster"];
  readonly user: AdminKubeconfig["users"][0]["user"];
}

/** Reads the admin kubeconfig of a workload stack's cluster through the tenant. Rejects with a `ClusterAbsentError`. */
export async function readClusterAdmin(stack: StackDescription, caData?: string): Promise<ClusterAdmin> {
  const tenant = new Kubectl(tenantAccess(stack, caData));
  const secret = `kubernetes-${stack.cluster ?? ""}-admin-kubeconfig`;
  const encoded = (await readTenantSecret(tenant, stack.tenant, secret))?.["admin.conf"];
  if (!encoded) throw await absence(tenant, stack, secret);

  const parsed = kubeconfigSchema.safeParse(parseYaml(Buffer.from(encoded, "base64").toString(), secret));
  if (parsed.success) return { cluster: parsed.data.clusters[0].cluster, user: parsed.data.users[0].user };
  throw new UserError(`the Secret ${secret} is not a kubeconfig with one cluster and one key pair; ask the operator`);
}

/** A Secret's values in base64. Until its chart is installed, the API forbids reading it. */
export async function readTenantSecret(
  kubectl: Kubectl,
  tenant: string,
  name: string,
): Promise<Readonly<Record<string, string>> | undefined> {
  const secret = await kubectl
    .json<{ data?: Record<string, string> }>(["get", `--raw=/api/v1/namespaces/${tenant}/secrets/${name}`])
    .catch(ignoring(/\((NotFound|Forbidden)\)/));
  return secret && (secret.data ?? {});
}

export function clusterKubectl(stack: StackDescription, { cluster, user }: ClusterAdmin): Kubectl {
  const name = "admin";
  const kubeconfig = {
    clusters: [{ name, cluster }],
    users: [{ name, user }],
    contexts: [{ name, context: { cluster: name, user: name } }],
  };
  return new Kubectl({ stack: stack.name, kubeconfigs: [kubeconfig], flags: [`--context=${name}`] });
}

/** A handler for a failed call that turns this answer of the API into `undefined`. */
export function ignoring(answer: RegExp): (error: unknown) => undefined {
  return (error) => {
    if (error instanceof ClusterError && answer.test(error.output)) return undefined;
    throw error;
  };
}

/** The tenant's `Kubernetes` object. */
export function readClusterObject(tenant: Kubectl, stack: StackDescription): Promise<LiveObject | undefined> {
  const args = ["get", resourceOf("Kubernetes"), stack.cluster ?? "", `--namespace=${stack.tenant}`, "--output=json"];
  return tenant.json<LiveObject>(args).catch(ignoring(/\(NotFound\)/));
}

async function absence(tenant: Kubectl, stack: StackDescription, secret: string): Promise<ClusterAbsentError> {
  const name = stack.cluster ?? "";
  const object = await readClusterObject(tenant, stack);
  const message = object
    ? `the cluster ${name} has no kubeconfig yet, or your role may not read the Secret ${secret}; wait for the cluster, or ask for the role "use"`
    : `the cluster ${name} does not exist yet in ${stack.tenant}, so every object of ${stack.name} is new; deploy the stack that declares Kubernetes/${name} first`;
  return new ClusterAbsentError(message, object);
}
