import type { BackupEvidence } from "../../core/backups/evidence";
import { revisionIn } from "../../core/contract/annotations";
import { Baseline, readinessOfRevision } from "../../core/contract/baseline";
import { tenantKeyOf } from "../../core/contract/keys";
import { namesOwner } from "../../core/contract/owner";
import type { StackDescription } from "../../core/contract/stack-description";
import type { Facts, Live, LiveTenant } from "../../core/guard/facts";
import type { ServedKind } from "../../core/kubernetes/built-in-kinds";
import type { LiveObject } from "../../core/kubernetes/live-object";
import { PLAN } from "../../core/platform/backups/api";
import { apiVersionOf, TENANT_API_VERSIONS } from "../../core/platform/groups";
import { readBackupEvidence } from "../api/backup-evidence";
import { ClusterError } from "../api/failures";
import type { Kubectl } from "../api/kubectl";
import { readSchemas, servedKinds } from "../api/tenant-kinds";
import { listKind } from "../api/tenant-objects";
import { readCircumstances } from "../api/tenant-parts";
import type { SynthesizedStack } from "../app/synthesized";
import { withoutSecrets } from "./readiness";

/** All that a tenant shows. */
export interface Listing {
  readonly served: readonly ServedKind[];
  readonly objects: ReadonlyMap<string, LiveObject>;
  /** By kind or by API version. Only the state tells which of them matter. */
  readonly failures: ReadonlyMap<string, ClusterError>;
  readonly backups: BackupEvidence;
}

/** Lists every kind, since neither the code nor the state has an object that a killed deploy made. */
export async function listTenant(kubectl: Kubectl, stack: StackDescription): Promise<Listing> {
  const failures = new Map<string, ClusterError>();
  const noting = (name: string) => (error: unknown) => {
    if (!(error instanceof ClusterError) || error.reason === "signedOut") throw error;
    failures.set(name, error);
    return [];
  };
  const listing = TENANT_API_VERSIONS.map(async (apiVersion) => {
    const served = await servedKinds(kubectl, [apiVersion]).catch(noting(apiVersion));
    const lists = served.map((kind) => listKind(kubectl, stack.tenant, kind).catch(noting(kind.kind)));
    return { served, objects: (await Promise.all(lists)).flat() };
  });
  const [backups, ...groups] = await Promise.all([readBackupEvidence(kubectl, stack), ...listing]);
  const objects = new Map(groups.flatMap((group) => group.objects).map((object) => [tenantKeyOf(object), object]));
  return { served: groups.flatMap(({ served }) => served), objects, failures, backups };
}

export async function observeTenant(
  synthesized: SynthesizedStack,
  kubectl: Kubectl,
  { code, state }: Omit<Facts, "live">,
  { served, objects, failures, backups }: Listing,
): Promise<Live> {
  const { stack } = code;
  const hidden = failures.get(PLAN)?.reason === "forbidden" ? [PLAN] : [];
  for (const { kind } of [...code.objects, ...state.objects, ...state.strays]) {
    const failure = failures.get(apiVersionOf(kind)) ?? failures.get(kind);
    if (failure && !hidden.includes(kind)) throw failure;
  }

  const awaited = code.objects.flatMap(({ key, wait }) => (wait === undefined ? [] : (objects.get(key) ?? [])));
  const circumstances = await readCircumstances(kubectl, stack.tenant, awaited);
  const baseline = new Baseline(state.memory.rollout?.baseline);
  const readiness = awaited.flatMap((object) => {
    const revision = revisionIn(object.metadata.annotations);
    if (revision === undefined) return [];
    return [[tenantKeyOf(object), readinessOfRevision(object, revision, baseline, circumstances)] as const];
  });
  const kinds = [...new Set(code.objects.map(({ kind }) => kind))];
  const unserved = await findUnserved(kubectl, kinds, served);
  const tenant = { backups, hidden, unserved, interiors: new Map(), generatedNames: new Map() };
  const live: Live = {
    objects,
    marked: new Map([...objects].filter(([, object]) => namesOwner(object, stack.ownership.owner))),
    readiness: await withoutSecrets(new Map(readiness), synthesized, objects),
    tenant,
  };
  const { lookBeyondTenant } = await import("./interiors.js");
  return { ...live, tenant: { ...tenant, ...(await lookBeyondTenant(kubectl, { code, state, live })) } };
}

async function findUnserved(
  kubectl: Kubectl,
  declared: readonly string[],
  served: readonly ServedKind[],
): Promise<LiveTenant["unserved"]> {
  const names = served.map(({ kind }) => kind);
  const kinds = declared.filter((kind) => !names.includes(kind));
  if (kinds.length === 0) return { kinds, platforms: [] };
  const { bestFits } = await import("../../core/platform/fit.js");
  return { kinds, platforms: bestFits(names, await readSchemas(kubectl)).map(({ platform }) => platform) };
}
