import { FIELD_MANAGER } from "../../core/contract/annotations";
import { workloadKey } from "../../core/contract/keys";
import { namesOwner } from "../../core/contract/owner";
import type { StackDescription } from "../../core/contract/stack-description";
import { type Facts, findUndeclared, findWrites, type Live } from "../../core/guard/facts";
import type { ServedKind } from "../../core/kubernetes/built-in-kinds";
import { managedFieldsOf } from "../../core/kubernetes/field-set";
import type { LiveObject } from "../../core/kubernetes/live-object";
import { canChangeVersion } from "../../core/kubernetes/versions";
import { maskedReason } from "../../core/secrets/masked-reason";
import { DryRun } from "../../core/workload/preflight/dry-run";
import { describeWrite } from "../../core/workload/preflight/writes";
import { workloadReadiness } from "../../core/workload/readiness";
import { apiPath, Discovery } from "../api/discovery";
import { dryRunner } from "../api/dry-run";
import { ignoring } from "../api/failures";
import type { Kubectl } from "../api/kubectl";
import { readClusterObjects } from "../api/stack-objects";
import type { SynthesizedStack } from "../app/synthesized";
import { withoutSecrets } from "./readiness";

const NAMESPACES: ServedKind = { apiVersion: "v1", kind: "Namespace", plural: "namespaces", isNamespaced: false };
const CLAIMS: ServedKind = {
  apiVersion: "v1",
  kind: "PersistentVolumeClaim",
  plural: "persistentvolumeclaims",
  isNamespaced: true,
};
const METADATA_ONLY = { accept: "application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1,application/json" };

export async function observeCluster(
  synthesized: SynthesizedStack,
  kubectl: Kubectl,
  { code, state }: Omit<Facts, "live">,
): Promise<Live> {
  const { stack } = code;
  const discovery = new Discovery(kubectl);
  const wanted = [...code.objects, ...findUndeclared({ code, state })];
  const [own, namespaces, marked, served] = await Promise.all([
    readClusterObjects(kubectl, wanted, discovery),
    listMetadata(kubectl, NAMESPACES),
    listMarked(kubectl, discovery, stack),
    Promise.all(
      code.objects.filter(canChangeVersion).map(async (one) => [one.key, await discovery.nearest(one)] as const),
    ),
  ]);
  const objects = new Map([...namespaces, ...own]);

  const existing = [...namespaces.values()].map(({ metadata }) => metadata.name);
  const doomed = existing.filter((name) => stack.allowDestroy.includes(`Namespace/${name}`));
  const writes = findWrites({ code, state, live: { objects } }).map(describeWrite);
  const [claims, obstacles] = await Promise.all([
    Promise.all(doomed.map((namespace) => listMetadata(kubectl, CLAIMS, namespace))),
    new DryRun(writes, new Set(existing), dryRunner(kubectl)).obstacles(),
  ]);
  const readiness = code.objects.flatMap(({ key, wait }) =>
    wait !== undefined && objects.has(key) ? [[key, workloadReadiness(objects.get(key))] as const] : [],
  );
  return {
    objects,
    marked,
    readiness: await withoutSecrets(new Map(readiness), synthesized, own),
    cluster: {
      served: new Map(served),
      doomedClaims: claims.flatMap((list) => [...list.keys()]),
      obstacles: obstacles.map((one) =>
        "reason" in one ? { ...one, reason: maskedReason(one.reason, one.write, stack) } : one,
      ),
    },
  };
}

/** What the stack has applied, of any kind. No rule that refuses depends on it, so an API that is down is passed over. */
async function listMarked(
  kubectl: Kubectl,
  discovery: Discovery,
  { ownership }: StackDescription,
): Promise<Live["marked"]> {
  const passOver = ignoring("unavailable", "unserved", "forbidden");
  const groups = await Promise.all(
    (await discovery.apiVersions()).map((one) => discovery.kindsIn(one).catch(passOver)),
  );
  const kinds = groups.flatMap((group) => group ?? []).filter(({ kind }) => kind !== "Event");
  const lists = await Promise.all(kinds.map((kind) => listMetadata(kubectl, kind).catch(passOver)));
  // Controllers copy annotations, as from a Deployment to its ReplicaSets.
  const isApplied = (object: LiveObject): boolean =>
    managedFieldsOf(object).some(({ manager }) => manager === FIELD_MANAGER);
  return new Map(
    lists.flatMap((list) => [...(list ?? [])]).filter(([, one]) => namesOwner(one, ownership.owner) && isApplied(one)),
  );
}

/** The objects of a kind by key, with only their metadata. */
async function listMetadata(
  kubectl: Kubectl,
  served: ServedKind,
  namespace?: string,
): Promise<Map<string, LiveObject>> {
  const { apiVersion, kind } = served;
  const { items } = await kubectl.get<{ items: LiveObject[] | null }>(apiPath(served, namespace), METADATA_ONLY);
  return new Map(
    (items ?? []).map(({ metadata }) => [
      workloadKey({ ...metadata, apiVersion, kind }),
      { apiVersion, kind, metadata },
    ]),
  );
}
