import { UserError } from "../../core/basics/user-error";
import { isAppliedByStack, isMadeByHand } from "../../core/contract/owner";
import type { StackDescription } from "../../core/contract/stack-description";
import { type Casualty, CLUSTER_KIND, findCasualties, servesPods, TENANT_KIND } from "../../core/guard/casualties";
import type { Facts, Interior, LiveTenant } from "../../core/guard/facts";
import { CRD } from "../../core/kubernetes/built-in-kinds";
import { conditionOf, type LiveObject } from "../../core/kubernetes/live-object";
import { findKind } from "../../core/platform/catalogue";
import { hasChart } from "../../core/platform/groups";
import { tenantNamespace } from "../../core/platform/kinds/tenant";
import { instanceOf } from "../../core/platform/outputs/outputs";
import { unlessMalformed } from "../../core/platform/spec";
import { Discovery } from "../api/discovery";
import { ClusterError, hasReason, lastLine } from "../api/failures";
import { listEverywhere, takeInventory } from "../api/inventory";
import type { Kubectl } from "../api/kubectl";
import { servedKinds } from "../api/tenant-kinds";
import { listTenantObjects } from "../api/tenant-objects";
import { readTenantSecret } from "../api/tenant-secrets";
import { oneLine } from "../process/terminal";

/** Shorter than usual, since a cluster that this machine cannot reach would hold up every removal. */
const CLUSTER_TIMEOUT_SECONDS = 30;

/** Reads what other stacks have in the tenant's clusters and child tenants, but only if the deploy destroys something. */
export async function lookBeyondTenant(
  kubectl: Kubectl,
  facts: Facts,
): Promise<Pick<LiveTenant, "interiors" | "generatedNames">> {
  const { stack } = facts.code;
  const casualties = findCasualties(facts);
  const deleted = new Set(casualties.filter(({ isDeleted }) => isDeleted).map(({ key }) => key));
  const mayHaveUsers = casualties.some(({ live }) => servesPods(live.kind));
  const interiors = [...facts.live.objects].flatMap(([key, object]) => {
    const withKey = (interior: Interior): [string, Interior] => [key, interior];
    if (object.kind === CLUSTER_KIND && (mayHaveUsers || deleted.has(key)))
      return [readCluster(kubectl, stack, object, mayHaveUsers).then(withKey)];
    return object.kind === TENANT_KIND && deleted.has(key) ? [readChild(kubectl, stack, object).then(withKey)] : [];
  });
  const names = casualties.map(async (one) => [one.key, await readBucketNames(kubectl, stack, one)] as const);
  const [inside, generated] = await Promise.all([Promise.all(interiors), Promise.all(names)]);
  return { interiors: new Map(inside), generatedNames: new Map(generated) };
}

/** The objects have only their metadata, unless `isWhole`. */
async function readCluster(
  tenant: Kubectl,
  stack: StackDescription,
  cluster: LiveObject,
  isWhole: boolean,
): Promise<Interior> {
  // Imported late: reading a kubeconfig takes libraries that are slow to load.
  const { clusterKubectl, findClusterAdmin } = await import("../api/managed-cluster.js");
  const isOutage = conditionOf(cluster, "Ready")?.status === "True";
  try {
    const admin = await findClusterAdmin(tenant, stack.tenant, cluster.metadata.name);
    if (!admin) return failed('it has no kubeconfig yet, or you lack the role "use"', false);
    const kubectl = clusterKubectl(stack, admin, CLUSTER_TIMEOUT_SECONDS);
    const discovery = new Discovery(kubectl);
    const deployed = [...(await takeInventory(kubectl, discovery)).objects].filter(
      ([, object]) => isAppliedByStack(object) && !isMadeByHand(object),
    );
    const objects = new Map(deployed);
    // A CRD is long, and uses nothing.
    const types = new Map(deployed.map(([, one]) => [`${one.apiVersion} ${one.kind}`, one]));
    const lists = [...(isWhole ? types.values() : [])]
      .filter(({ kind }) => kind !== CRD)
      .map(async (type) => {
        const served = await discovery.exactly(type);
        return served ? listEverywhere(kubectl, served) : [];
      });
    for (const [key, whole] of (await Promise.all(lists)).flat()) if (objects.has(key)) objects.set(key, whole);
    return { objects };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return failed(describeFailure(error), isOutage);
  }
}

async function readChild(kubectl: Kubectl, { tenant }: StackDescription, child: LiveObject): Promise<Interior> {
  const kinds = (await servedKinds(kubectl)).map(({ kind }) => kind).filter(hasChart);
  const listBelow = async (parent: string, { metadata }: LiveObject): Promise<[string, LiveObject][]> => {
    const namespace = tenantNamespace(parent, metadata.name);
    const own = [...(await listTenantObjects(kubectl, namespace, kinds))];
    const below = own.filter(([, { kind }]) => kind === TENANT_KIND).map(([, one]) => listBelow(namespace, one));
    return [...own, ...(await Promise.all(below)).flat()];
  };
  try {
    return { objects: new Map(await listBelow(tenant, child)) };
  } catch (error) {
    if (!hasReason(error, "forbidden", "unavailable")) throw error;
    return failed(describeFailure(error), error.reason === "unavailable");
  }
}

/** A bucket has no address of its own. Its users have the name that the platform has generated for it. */
async function readBucketNames(kubectl: Kubectl, stack: StackDescription, { live }: Casualty): Promise<string[]> {
  const kind = findKind(live.kind);
  if (!kind?.signIn?.copies?.includes("bucketName")) return [];
  const instance = instanceOf(kind, live.metadata.name, live.spec ?? {}, stack.platform);
  const secrets = Object.values(unlessMalformed(() => kind.secrets?.(instance)) ?? {});
  const stored = await Promise.all(secrets.map(({ name }) => readTenantSecret(kubectl, stack.tenant, name)));
  return stored.flatMap((values) => values?.bucketName || []);
}

function failed(reason: string, isOutage: boolean): Interior {
  return { objects: new Map(), failure: { reason, isOutage } };
}

function describeFailure(error: UserError): string {
  return oneLine(error instanceof ClusterError ? lastLine(error.output) : error.message);
}
