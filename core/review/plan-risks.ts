import { isList } from "../basics/values";
import { type Facts, findRemovals, findWrites } from "../guard/facts";
import type { Finding } from "../guard/finding";
import { riskKey } from "../guard/rules";
import { isCauseOfBackup } from "../guard/rules/last-backups";
import type { Verdict } from "../guard/verdict";
import { deployedManifest } from "../terraform/manifest";
import type { Held } from "../terraform/recorded";
import type { Deployed, Subject } from "../terraform/subject";
import { ObjectReview } from "./object-review";

/** The risks that a review would show, for a plan that no command reviews. */
export function findPlanRisks(facts: Facts, { findings, adopted, backedUp }: Verdict): Finding[] {
  const deployed = ({ address, attributes }: Held): Deployed => deployedManifest(address, attributes);
  const writes = findWrites(facts).map(({ object, held, live }): Subject => {
    const { sensitive_fields: masked, server_side_apply: isServerSide, force_conflicts: force } = object.block;
    const after = {
      ...{ ...object, body: object.manifest, sensitiveFields: isList(masked) ? masked.map(String) : [] },
      serverSide: isServerSide === true ? { force: force === true } : undefined,
    };
    const [key, before] = [object.key, held && deployed(held)];
    return {
      key,
      action: held ? "update" : "create",
      before,
      after,
      live: live ?? null,
      isAdopted: adopted.includes(key),
    };
  });
  const removals = findRemovals(facts).map(({ held, live }): Subject => ({
    key: held.key,
    action: "destroy",
    before: deployed(held),
    live,
  }));
  const risks = [...writes, ...removals].flatMap((subject) => new ObjectReview(subject, facts.code.stack).risks());
  return withOtherRisks(findings, risks).map((risk) =>
    isCauseOfBackup(risk, backedUp) ? { ...risk, message: `${risk.message}; a backup is taken first` } : risk,
  );
}

/** The guard's findings, and those of the `risks` of which it says nothing. */
export function withOtherRisks(findings: readonly Finding[], risks: readonly Finding[]): Finding[] {
  // A review calls an edit `ignored` if the platform does not carry it out. Where the guard refuses that, it is `blocked`.
  const places = new Set(
    findings
      .flatMap((one) => [one, ...(one.risk === "blocked" ? [{ ...one, risk: "ignored" as const }] : [])])
      .map(riskKey),
  );
  return [...findings, ...risks.filter((risk) => !places.has(riskKey(risk)))];
}
