import type { PreflightQuery } from "../../core/contract/tenant-hooks";
import type { StackDescription } from "../../core/contract/stack-description";
import { backupRefusalLines, judgeBackups } from "../../core/backups/evidence";
import { editsIn, type Evidence } from "../../core/guard/edits";
import { refusalLines } from "../../core/guard/refusal";
import { fromJson } from "../../core/contract/json";
import { tenantAccess } from "./access";
import { readBackupEvidence, readRestores } from "./backup-evidence";
import { ClusterError } from "./failures";
import { Kubectl } from "./kubectl";
import { listTenantObjects } from "./tenant-objects";
import { printable } from "../process/terminal";

/**
 * Compares a tenant stack's code with its live objects, and returns them with the reason to refuse the plan, if any.
 * Unlike the state, the live objects include what a killed deploy or the dashboard added.
 */
export async function checkEdits(
  stack: StackDescription,
  caData: string | undefined,
  proposals: PreflightQuery["proposals"],
): Promise<{ live: Evidence["live"]; refusal: string }> {
  const kubectl = new Kubectl(tenantAccess(stack, caData));
  const kinds = stack.objects.map(({ kind }) => kind);
  const [live, restores] = await Promise.all([
    listTenantObjects(kubectl, stack.tenant, kinds).catch((error: unknown) => explained(error, kubectl, stack)),
    readRestores(kubectl, stack),
  ]);
  const evidence = { objects: stack.objects, proposals: fromJson(proposals), live };
  const backups = await readBackupEvidence(kubectl, stack.tenant, evidence, restores);
  const lines = [...backupRefusalLines(judgeBackups(stack, evidence, backups)), ...(await editLines(stack, evidence))];
  return { live, refusal: printable(lines.join("\n")) };
}

// Every plan waits for this check, so what is slow to load is loaded only by a plan that needs it.

/**
 * Rethrows a failed list, with a better message for an unserved kind. kubectl's stale discovery cache can hide that
 * cause.
 */
async function explained(error: unknown, kubectl: Kubectl, stack: StackDescription): Promise<never> {
  if (error instanceof ClusterError && (error.failure === "kindNotServed" || error.output.includes("(NotFound)"))) {
    const { refuseUnservedKinds } = await import("./unserved-kinds.js");
    await refuseUnservedKinds(kubectl, stack);
  }
  throw error;
}

async function editLines(stack: StackDescription, evidence: Evidence): Promise<string[]> {
  if (editsIn(evidence).length === 0) return [];
  const { judge } = await import("../../core/guard/judge.js");
  return refusalLines(stack, judge(stack, evidence));
}
