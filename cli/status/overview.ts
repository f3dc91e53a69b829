import { tenantAccess } from "../../client/api/access";
import { readNewestBackups } from "../../client/api/backups";
import { ignoring } from "../../client/api/failures";
import { Kubectl } from "../../client/api/kubectl";
import { readCauses } from "../../client/api/tenant-causes";
import { servedKinds } from "../../client/api/tenant-kinds";
import { listTenantObjects } from "../../client/api/tenant-objects";
import { listParts, readCircumstances } from "../../client/api/tenant-parts";
import { liveMasker } from "../../client/app/live-masker";
import type { SynthesizedStack } from "../../client/app/synthesized";
import type { LiveObject } from "../../core/kubernetes/live-object";
import { hasChart } from "../../core/platform/groups";
import { entryOf, type Overview, quotaUses, troubleFirst } from "../../core/review/overview";
import { ownReadiness } from "./own-readiness";
import { publicEndpointsByKey } from "./public-endpoints";

/** Everything in the stack's tenant, whoever owns it. It reads nothing that the role `view` may not. */
export async function overviewOf(synthesized: SynthesizedStack): Promise<Overview> {
  const { tenant, platform } = synthesized.description;
  const kubectl = new Kubectl(tenantAccess(synthesized.description));
  const kinds = (await servedKinds(kubectl)).map(({ kind }) => kind);
  const [{ live, forbidden }, published, backups, quotas] = await Promise.all([
    listReadable(kubectl, tenant, kinds),
    publicEndpointsByKey(kubectl, tenant),
    readNewestBackups(kubectl, tenant),
    listParts(kubectl, tenant, "quotas"),
  ]);
  const circumstances = await readCircumstances(kubectl, tenant, [...live.values()]);
  const judged = [...live].map(([key, object]) => ({ key, object, ...ownReadiness(object, circumstances) }));
  const troubled = judged.filter(({ ready }) => !ready).map(({ key }) => key);
  const causes = await readCauses(kubectl, tenant, troubled, live);

  const mask = liveMasker(synthesized, live);
  const entries = judged.map(({ key, object, ready, message }) =>
    entryOf(object, platform, {
      ready,
      message: mask(message),
      causes: causes.get(key)?.map(mask) ?? [],
      publicEndpoints: published.get(key) ?? [],
      newestBackup: backups?.get(key) ?? null,
    }),
  );
  const unreadable = [...forbidden, ...(backups ? [] : ["Backup"])];
  return { tenant, objects: troubleFirst(entries), quota: quotaUses(quotas), unreadable };
}

/** Every role reads all applications. Each other kind has rights of its own, which the role may lack. */
async function listReadable(
  kubectl: Kubectl,
  tenant: string,
  kinds: readonly string[],
): Promise<{ live: Map<string, LiveObject>; forbidden: string[] }> {
  const others = kinds.filter((kind) => !hasChart(kind));
  const [applications, ...lists] = await Promise.all([
    listTenantObjects(kubectl, tenant, kinds.filter(hasChart)),
    ...others.map((kind) => listTenantObjects(kubectl, tenant, [kind]).catch(ignoring("forbidden"))),
  ]);
  const live = new Map([...applications, ...lists.flatMap((list) => [...(list ?? [])])]);
  return { live, forbidden: others.filter((_kind, index) => !lists[index]) };
}
