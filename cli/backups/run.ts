import { tenantAccess } from "../../client/api/access";
import { readInventory } from "../../client/api/backups";
import { Kubectl } from "../../client/api/kubectl";
import { loadStack } from "../../client/app/synthesize";
import { printJson, printProgress, printResult } from "../../client/process/terminal";
import type { Format } from "../lib/options";
import { listingOf, renderListing } from "./listing";

export interface ListFlags {
  readonly format: Format;
  readonly exitCode?: boolean;
}

/** Prints all the tenant's backups, even of deleted objects, which matter most. Returns the exit code. */
export async function listBackups(stackName: string, { format, exitCode }: ListFlags): Promise<number> {
  const { description: stack } = await loadStack(stackName);
  const inventory = await readInventory(new Kubectl(tenantAccess(stack)), stack.tenant);
  const now = Date.now();
  const listing = listingOf(inventory, now);
  if (format === "json") printJson(listing);
  else if (listing.length === 0) printProgress(`${stack.tenant} has no backup and no BackupPlan.`);
  else printResult(renderListing(listing, now));
  const isOverdue = listing.some(({ plans }) => plans.some(({ overdue }) => overdue !== null));
  return exitCode && isOverdue ? 2 : 0;
}
