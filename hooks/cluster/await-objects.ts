import { Discovery } from "../../client/api/discovery";
import { ignoring } from "../../client/api/failures";
import type { Kubectl } from "../../client/api/kubectl";
import { connectTo, patchObject, readClusterObjects } from "../../client/api/stack-objects";
import type { SynthesizedStack } from "../../client/app/synthesized";
import { BOOKKEEPING } from "../../core/contract/addresses";
import type { ReadyQuery } from "../../core/contract/guard-hooks";
import { namesOwner, ownerMarks } from "../../core/contract/owner";
import type { StackDescription } from "../../core/contract/stack-description";
import { CRD, qualifiedKind } from "../../core/kubernetes/built-in-kinds";
import { definitionOf, servedVersions } from "../../core/kubernetes/definition";
import type { LiveObject } from "../../core/kubernetes/live-object";
import type { Readiness } from "../../core/kubernetes/readiness";
import { workloadReadiness } from "../../core/workload/readiness";
import { untilReady } from "../lib/until-ready";

/** Waits for the step's objects, after it has named their owner where their manifests could not. */
export async function awaitObjects(query: ReadyQuery, { description: stack }: SynthesizedStack): Promise<void> {
  const objects = stack.objects.filter(({ wait }) => wait === query.wait);
  const unmarked = stack.objects.filter(
    (one) => one.isReplacedOnChange && (one.wait ?? BOOKKEEPING.ready) === query.wait,
  );
  if (objects.length + unmarked.length === 0) return;
  const kubectl = await connectTo(stack, query.caData);
  for (const live of (await readClusterObjects(kubectl, unmarked)).values()) await markOwner(kubectl, live, stack);

  // An object that has been ready is not read again: a finished Job may delete itself, and CRDs are large.
  const seen = new Map<string, Readiness>();
  const keys = objects.map(({ key }) => key);
  await untilReady(keys, stack.readyTimeoutSeconds, async () => {
    const discovery = new Discovery(kubectl);
    const pending = objects.filter(({ key }) => !seen.get(key)?.ready);
    const live = await readClusterObjects(kubectl, pending, discovery);
    for (const { key } of pending) seen.set(key, await readinessOf(live.get(key), discovery));
    return seen;
  });
}

async function markOwner(
  kubectl: Kubectl,
  live: LiveObject,
  { ownership: { owner } }: StackDescription,
): Promise<void> {
  if (namesOwner(live, owner)) return;
  await patchObject(kubectl, live, { metadata: { annotations: ownerMarks(owner) } }).catch(ignoring("absent"));
}

/** An object's readiness. A CRD stays Established when it gains a version, so discovery must confirm each version. */
async function readinessOf(object: LiveObject | undefined, discovery: Discovery): Promise<Readiness> {
  const readiness = workloadReadiness(object);
  const definition = readiness.ready && object && qualifiedKind(object) === CRD ? definitionOf(object) : undefined;
  if (!definition) return readiness;
  for (const version of servedVersions(definition)) {
    const served = await discovery.exactly({
      apiVersion: `${definition.group}/${version}`,
      kind: definition.names.kind,
    });
    if (!served) return { ready: false, message: `the API does not serve ${version} yet` };
  }
  return readiness;
}
