import { restoreFinalizers, withdrawNudge } from "../../client/api/finalizers";
import type { Report } from "../../client/api/gone";
import type { Kubectl } from "../../client/api/kubectl";
import { type Facts, findCandidates, findRemovals, findWrites } from "../../core/guard/facts";
import { findLastBackups } from "../../core/guard/rules/last-backups";
import { findDepartures } from "../../core/guard/rules/users";
import { noteFormerSecrets } from "./former-secrets";
import { takeLastBackups } from "./last-backups";
import { lockOutUsers } from "./lock-out";

/**
 * What the gate does for a tenant stack once the rules have passed, before the provider's first write. Resolves to the
 * facts after it, so that the ready step does not take a lock-out's `Ready` for that of the deploy.
 */
export async function prepare(
  kubectl: Kubectl,
  judged: Facts,
  report: Report,
  judgeAgain: () => Promise<Facts>,
): Promise<Facts> {
  await takeLastBackups(kubectl, judged, report);
  // A backup can take half an hour, in which someone may have added data.
  const facts = findLastBackups(judged).length > 0 ? await judgeAgain() : judged;
  for (const write of findWrites(facts)) await noteFormerSecrets(kubectl, facts.code.stack, write);
  const objects = new Map(facts.live.objects);
  for (const departure of findDepartures(facts))
    objects.set(departure.key, await lockOutUsers(kubectl, facts.code.stack, departure, report));
  for (const { live } of findCandidates(facts)) if (live) await withdrawNudge(kubectl, live);
  const doomed = findRemovals(facts).map(({ live }) => live);
  await restoreFinalizers(kubectl, facts.code.stack, doomed, report);
  return { ...facts, live: { ...facts.live, objects } };
}
