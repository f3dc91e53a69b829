import { findKind } from "../../core/platform/catalogue";
import type { LiveObject } from "../../core/kubernetes/live-object";
import type { Endpoint } from "../../core/platform/outputs/outputs";
import type { Readiness } from "../../core/kubernetes/readiness";
import type { StackDescription } from "../../core/contract/stack-description";
import { tenantAccess } from "../../client/api/access";
import { Kubectl } from "../../client/api/kubectl";
import { ClusterAbsentError } from "../../client/api/managed-cluster";
import { readStackObjects } from "../../client/api/stack-objects";
import { readCauses } from "../../client/api/tenant-causes";
import { readCircumstances } from "../../client/api/tenant-parts";
import type { Format } from "../lib/options";
import { liveMasker } from "../../client/app/live-masker";
import { loadStack } from "../../client/app/synthesize";
import type { SynthesizedStack } from "../../client/app/synthesized";
import { printJson, printProgress, printResult, table } from "../../client/process/terminal";
import { warnOfLock } from "../../client/state/lock";
import { overviewOf } from "./overview";
import { renderOverview } from "./overview-text";
import { addressOf, liveEndpoints } from "../lib/live-outputs";
import { findStaleBindings } from "../lib/stale-bindings";
import { causeLines, ownReadiness } from "./own-readiness";
import { publicEndpointsByKey, publicEndpointsOf } from "./public-endpoints";
import { findBrokenReferences } from "./references";
import { deployedRevision, matchRevision, type RevisionMatch } from "./revision";

export interface ObjectStatus extends Readiness {
  readonly key: string;
  readonly kind: string;
  readonly name: string;
  readonly namespace: string | null;
  /** `none` for an object that does not exist, or that the stack only refers to. */
  readonly revision: RevisionMatch | "none";
  readonly endpoints: Readonly<Record<string, Endpoint>>;
  readonly publicEndpoints: readonly Endpoint[];
  /** Why a tenant's object is not ready, as far as the tenant can read it. */
  readonly causes: readonly string[];
}

export interface StatusFlags {
  readonly format: Format;
  readonly exitCode?: boolean;
  readonly all?: boolean;
}

/** Prints everything in the stack's tenant, and returns the exit code. */
export async function statusOfTenant(name: string, { format, exitCode }: StatusFlags): Promise<number> {
  const overview = await overviewOf(await loadStack(name));
  if (format === "json") printJson(overview);
  else printResult(renderOverview(overview, Date.now()));
  return exitCode && overview.objects.some(({ ready }) => !ready) ? 2 : 0;
}

/** Prints the status, and returns the exit code. */
export async function status(name: string, { format, exitCode }: StatusFlags): Promise<number> {
  const stack = await loadStack(name);
  const [statuses, warnings] = await Promise.all([statusOf(stack), warnOfLock(stack.description)]);
  for (const warning of warnings) printProgress(`warning: ${warning}`);
  if (format === "json") printJson(statuses);
  else if (statuses.length === 0) printProgress(`${name} has no objects.`);
  else
    printResult(
      [
        table([["OBJECT", "READY", "ENDPOINT", "MESSAGE"], ...statuses.map(rowOf)]),
        ...statuses.flatMap(causeLines),
      ].join("\n"),
    );
  return exitCode && statuses.some(({ ready }) => !ready) ? 2 : 0;
}

function rowOf({ key, ready, message, endpoints: { primary }, publicEndpoints }: ObjectStatus): string[] {
  const addresses = [...(primary ? [primary] : []), ...publicEndpoints].map(addressOf);
  return [key, ready ? "yes" : "no", addresses.join(",") || "-", message];
}

/** The stack's own objects, and then those that it refers to in vain. */
export async function statusOf(synthesized: SynthesizedStack): Promise<ObjectStatus[]> {
  const [own, broken] = await Promise.all([
    readOwnStatuses(synthesized),
    findBrokenReferences(synthesized.description),
  ]);
  const blank = { ready: false, revision: "none", endpoints: {}, publicEndpoints: [], causes: [] } as const;
  return [...own, ...broken.map((one) => ({ ...one, namespace: synthesized.description.tenant, ...blank }))];
}

async function readOwnStatuses(synthesized: SynthesizedStack): Promise<ObjectStatus[]> {
  const { description: stack, config } = synthesized;
  if (stack.objects.length === 0) return [];
  const inTenant = stack.cluster === undefined;
  const live = await readLive(stack);
  const tenant = inTenant ? new Kubectl(tenantAccess(stack)) : undefined;
  const published = tenant && (await publicEndpointsByKey(tenant, stack.tenant));
  const circumstances = tenant && (await readCircumstances(tenant, stack.tenant, [...live.values()]));
  const troubled = [...live].flatMap(([key, object]) => (ownReadiness(object, circumstances).ready ? [] : [key]));
  const causes = tenant && (await readCauses(tenant, stack.tenant, troubled, live));

  const mask = liveMasker(synthesized, live);
  const stale = await findStaleBindings(synthesized, live);

  return stack.objects.map((object) => {
    const { key, name, namespace = null } = object;
    const identity = { key, kind: object.kind, name, namespace, causes: causes?.get(key)?.map(mask) ?? [] };
    const found = live.get(key);
    if (!found) {
      const message = `does not exist; run \`cdktf-devspace deploy ${stack.name}\``;
      return { ...identity, ready: false, message, revision: "none", endpoints: {}, publicEndpoints: [] };
    }
    const revision = matchRevision(object, config, found);
    const kind = inTenant ? findKind(object.kind) : undefined;
    const staleness = stale.get(key);
    const own = staleness === undefined ? ownReadiness(found, circumstances) : { ready: false, message: staleness };
    const { ready, message } = readinessFor(stack, found, revision, own);
    return {
      ...identity,
      ready,
      message: mask(message),
      revision,
      endpoints: kind ? liveEndpoints(kind, found, stack.platform) : {},
      publicEndpoints: published?.get(key) ?? (object.kind === "Service" ? publicEndpointsOf(found) : []),
    };
  });
}

async function readLive(stack: StackDescription): Promise<Map<string, LiveObject>> {
  try {
    const declared = new Set(stack.objects.map(({ key }) => key));
    return new Map([...(await readStackObjects(stack, stack.objects))].filter(([key]) => declared.has(key)));
  } catch (error) {
    // A cluster that exists may have objects, even if its kubeconfig cannot be read.
    if (!(error instanceof ClusterAbsentError) || error.object) throw error;
    printProgress(error.message);
    return new Map();
  }
}

function readinessFor(stack: StackDescription, live: LiveObject, match: RevisionMatch, own: Readiness): Readiness {
  if (match !== "other") return own;
  const difference =
    deployedRevision(live) === undefined ? "has not been deployed from this code" : "differs from the code";
  const asItIs = own.ready ? "the live object is ready" : `the live object is not ready either: ${own.message}`;
  return { ready: false, message: `${difference} (see \`cdktf-devspace diff ${stack.name}\`); ${asItIs}` };
}
