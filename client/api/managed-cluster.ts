import { z } from "zod";
import type { LiveObject } from "../../core/kubernetes/live-object";
import type { StackDescription } from "../../core/contract/stack-description";
import { UserError } from "../../core/basics/user-error";
import { nearestName } from "../../core/platform/absence";
import { parseYaml } from "../../core/yaml/parse";
import { directAccess, tenantAccess } from "./access";
import { Kubectl } from "./kubectl";
import { listTenantObjects, readTenantObject } from "./tenant-objects";
import { readTenantSecret } from "./tenant-secrets";

/** A workload stack's cluster has not been deployed, or has no kubeconfig to read yet. None of its objects is live. */
export class ClusterAbsentError extends UserError {
  constructor(
    message: string,
    /** The tenant's `Kubernetes` object, if it exists and only the kubeconfig is missing. */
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
  const admin = await findClusterAdmin(tenant, stack.tenant, stack.cluster ?? "");
  if (!admin) throw await absence(tenant, stack);
  return admin;
}

/** `undefined` if the cluster has no kubeconfig, or the role may not read it. */
export async function findClusterAdmin(
  kubectl: Kubectl,
  tenant: string,
  cluster: string,
): Promise<ClusterAdmin | undefined> {
  const secret = nameKubeconfig(cluster);
  const kubeconfig = (await readTenantSecret(kubectl, tenant, secret))?.["admin.conf"];
  if (!kubeconfig) return undefined;

  const parsed = kubeconfigSchema.safeParse(parseYaml(kubeconfig, secret));
  if (parsed.success) return { cluster: parsed.data.clusters[0].cluster, user: parsed.data.users[0].user };
  throw new UserError(
    `the Secret ${secret} is not a kubeconfig with one cluster and one key pair; ask DevSpace's support`,
  );
}

export function clusterKubectl(
  stack: StackDescription,
  { cluster, user }: ClusterAdmin,
  timeoutSeconds?: number,
): Kubectl {
  return new Kubectl({ stack: stack.name, ...directAccess(cluster, user) }, timeoutSeconds);
}

/** The tenant's `Kubernetes` object. */
export function readClusterObject(tenant: Kubectl, stack: StackDescription): Promise<LiveObject | undefined> {
  return readTenantObject(tenant, stack.tenant, "Kubernetes", stack.cluster ?? "");
}

function nameKubeconfig(cluster: string): string {
  return `kubernetes-${cluster}-admin-kubeconfig`;
}

async function absence(tenant: Kubectl, stack: StackDescription): Promise<ClusterAbsentError> {
  const name = stack.cluster ?? "";
  const object = await readClusterObject(tenant, stack);
  const message = object
    ? `the cluster ${name} has no kubeconfig yet, or your role may not read the Secret ${nameKubeconfig(name)}; wait for the cluster, or ask for the role "use"`
    : `the cluster ${name} does not exist yet in ${stack.tenant}, so every object of ${stack.name} is new; deploy the stack that declares Kubernetes/${name} first${await nearestCluster(tenant, stack)}`;
  return new ClusterAbsentError(message, object);
}

/** For a reference with a misspelt name. */
async function nearestCluster(tenant: Kubectl, stack: StackDescription): Promise<string> {
  const clusters = [...(await listTenantObjects(tenant, stack.tenant, ["Kubernetes"])).values()];
  const names = clusters.map(({ metadata }) => metadata.name);
  return names.length > 0 ? ` (the nearest that exists is Kubernetes/${nearestName(stack.cluster ?? "", names)})` : "";
}
