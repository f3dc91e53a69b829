import { findKind } from "../../platform/catalogue";
import type { LiveObject } from "../../platform/live-object";
import type { Endpoint } from "../../platform/outputs";
import { type Readiness, readinessOf, readinessOfRevision } from "../../platform/readiness";
import type { StackDescription } from "../../platform/stack-description";
import { workloadReadiness } from "../../platform/workload/readiness";
import { tenantAccess } from "../cluster/access";
import { Kubectl } from "../cluster/kubectl";
import { ClusterAbsentError, readStackObjects } from "../cluster/stack-objects";
import type { Format } from "../options";
import { loadStack } from "../stack/synthesize";
import type { SynthesizedStack } from "../stack/synthesized";
import { printJson, printProgress, printResult, table } from "../terminal";
import { addressOf, liveEndpoints } from "./live-outputs";
import { publicEndpointsByKey, publicEndpointsOf } from "./public-endpoints";
import { deployedRevision, matchRevision, type RevisionMatch } from "./revision";

export interface ObjectStatus extends Readiness {
  readonly key: string;
  readonly kind: string;
  readonly name: string;
  readonly namespace: string | null;
  /** `none` for an object that does not exist. */
  readonly revision: RevisionMatch | "none";
  readonly endpoints: Readonly<Record<string, Endpoint>>;
  readonly publicEndpoints: readonly Endpoint[];
}

export async function status(name: string, format: Format): Promise<void> {
  const statuses = await statusOf(await loadStack(name));
  if (format === "json") printJson(statuses);
  else if (statuses.length === 0) printProgress(`${name} has no objects.`);
  else printResult(table([["OBJECT", "READY", "ENDPOINT", "MESSAGE"], ...statuses.map(rowOf)]));
}

function rowOf({ key, ready, message, endpoints: { primary }, publicEndpoints }: ObjectStatus): string[] {
  const addresses = [...(primary ? [primary] : []), ...publicEndpoints].map(addressOf);
  return [key, ready ? "yes" : "no", addresses.join(",") || "-", message];
}

export async function statusOf({ description: stack, config }: SynthesizedStack): Promise<ObjectStatus[]> {
  if (stack.objects.length === 0) return [];
  const inTenant = stack.cluster === undefined;
  const live = await readLive(stack);
  const published = inTenant ? await publicEndpointsByKey(new Kubectl(tenantAccess(stack)), stack.tenant) : undefined;

  return stack.objects.map((object) => {
    const { key, name, namespace = null } = object;
    const identity = { key, kind: object.kind, name, namespace };
    const found = live.get(key);
    if (!found) {
      const message = `does not exist; run \`cdktf deploy ${stack.name}\``;
      return { ...identity, ready: false, message, revision: "none", endpoints: {}, publicEndpoints: [] };
    }
    const revision = matchRevision(object, config, found);
    const kind = inTenant ? findKind(object.kind) : undefined;
    return {
      ...identity,
      ...readinessFor(stack, found, revision),
      revision,
      endpoints: kind ? liveEndpoints(kind, found, stack.platform) : {},
      publicEndpoints: published?.get(key) ?? (object.kind === "Service" ? publicEndpointsOf(found) : []),
    };
  });
}

async function readLive(stack: StackDescription): Promise<Map<string, LiveObject>> {
  try {
    return await readStackObjects(stack, stack.objects);
  } catch (error) {
    // A cluster that exists may have objects, even if its kubeconfig cannot be read.
    if (!(error instanceof ClusterAbsentError) || error.object) throw error;
    printProgress(error.message);
    return new Map();
  }
}

function readinessFor(stack: StackDescription, live: LiveObject, match: RevisionMatch): Readiness {
  const deployed = deployedRevision(live);
  const own =
    stack.cluster !== undefined
      ? workloadReadiness(live)
      : deployed === undefined
        ? readinessOf(live)
        : readinessOfRevision(live, deployed, "");
  if (match !== "other") return own;
  const difference = deployed === undefined ? "has not been deployed from this code" : "differs from the code";
  const asItIs = own.ready ? "it is ready as it is" : `it is not ready as it is either: ${own.message}`;
  return { ready: false, message: `${difference} (see \`cdktf-devspace diff ${stack.name}\`); ${asItIs}` };
}
