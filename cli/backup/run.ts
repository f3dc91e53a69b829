import { UserError } from "../../core/basics/user-error";
import { objectKey } from "../../core/contract/keys";
import { DEFAULT_CLASS } from "../../core/platform/backups/api";
import { classFor } from "../../core/platform/backups/inventory";
import { unmetNeeds } from "../../core/platform/backups/needs";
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

  const backupClass = flags.class ?? classFor(object, inventory) ?? DEFAULT_CLASS;
  const unmet = unmetNeeds(object.kind, live.spec ?? {}, backupClass, stack.platform);
  const blocking = unmet.find(({ stopsBackups }) => stopsBackups);
  if (blocking) throw new UserError(`${key} ${blocking.message}`);
  for (const { message } of unmet.filter(({ severity }) => severity === "error"))
    printProgress(`warning: ${key} ${message}`);

  const order = { live, backupClass, purpose: "manual", timeoutSeconds, report: printProgress } as const;
  const { name } = (await takeBackup(kubectl, stack, order)).metadata;
  if (flags.format === "json") printJson({ object: key, backup: name, backupClass });
  else printResult(`${key} is backed up as ${name}`);
}
