import { UserError } from "../../core/basics/user-error";
import { objectKey } from "../../core/contract/keys";
import { DEFAULT_CLASS, goodBackups } from "../../core/platform/backups/api";
import { about, classFor } from "../../core/platform/backups/inventory";
import { unmetNeeds } from "../../core/platform/backups/needs";
import { whyClassFails } from "../../core/backups/evidence";
import { tenantAccess } from "../../client/api/access";
import { takeBackup } from "../../client/api/backup-jobs";
import { readInventory } from "../../client/api/backups";
import { Kubectl } from "../../client/api/kubectl";
import { readTenantObject } from "../../client/api/tenant-objects";
import { loadStack } from "../../client/app/synthesize";
import { printJson, printProgress, printResult } from "../../client/process/terminal";
import type { Format } from "../lib/options";
import { parseObject, parseTimeout } from "../lib/backup-arguments";

export interface BackupFlags {
  readonly format: Format;
  readonly class?: string;
  readonly timeout: string;
}

export async function backup(stackName: string, argument: string, flags: BackupFlags): Promise<void> {
  const [object, timeoutSeconds] = [parseObject(argument), parseTimeout(flags.timeout)];
  const key = objectKey(object.kind, object.name);
  const { description: stack } = await loadStack(stackName);
  const kubectl = new Kubectl(tenantAccess(stack));
  const [inventory, live] = await Promise.all([
    readInventory(kubectl, stack.tenant),
    readTenantObject(kubectl, stack.tenant, object.kind, object.name),
  ]);
  if (!live) throw new UserError(`${key} does not exist in ${stack.tenant}; check its name, or deploy it first`);

  // A job with a class that does not exist would wait for ever.
  const backupClass = flags.class ?? classFor(object, inventory) ?? DEFAULT_CLASS;
  const classProblem = whyClassFails(backupClass, object.kind, inventory.classes, "--class");
  if (classProblem !== undefined) throw new UserError(classProblem, "backups.md#what-each-release-lacks");
  const unmet = unmetNeeds(object.kind, live.spec ?? {}, backupClass, stack.platform);
  const blocking = unmet.find(({ stopsBackups }) => stopsBackups);
  if (blocking) throw new UserError(`${key} ${blocking.message}`);
  for (const { message } of unmet.filter(({ severity }) => severity === "error"))
    printProgress(`warning: ${key} ${message}`);

  const name = await takeBackup(kubectl, stack.tenant, { object, backupClass, purpose: "manual", timeoutSeconds });
  if (object.kind === "Postgres" && goodBackups(about(object, inventory.backups)).length === 0) {
    printProgress(`warning: the first backup of a Postgres can lack WAL that it needs; take a second one of ${key}`);
  }
  if (flags.format === "json") printJson({ object: key, backup: name, backupClass });
  else printResult(`${key} is backed up as ${name}`);
}
