import { UserError } from "../../core/basics/user-error";
import { listOf } from "../../core/basics/wording";
import type { GoneEnvironment } from "../../core/contract/tenant-hooks";
import { leftoversIn } from "../../core/platform/health/leftovers";
import { type ObjectName, selectorOf } from "../../core/platform/health/parts";
import type { Kubectl } from "../../client/api/kubectl";
import { listParts } from "../../client/api/tenant-parts";
import type { SynthesizedStack } from "../../client/app/synthesized";
import { printProgress } from "../../client/process/terminal";
import { deletionKubectl, deletionTimeout, identityIn, waitUntilAbsent } from "./deletion";
import { withdrawNudge } from "./finalizers";
import { runWithEnvironment } from "../lib/hook";
import { polls } from "../../client/process/polls";

/** How long monitors may outlast their object. Helm deletes them before the object, while pods can take longer. */
const MONITORS_GO_WITHIN_MS = 30_000;

/** Runs after an object's delete, and waits until nothing of the object is still running. */
async function gone(environment: GoneEnvironment, { description: stack }: SynthesizedStack): Promise<void> {
  const { DEVSPACE_OBJECT: key } = environment;
  const [kubectl, identity] = [deletionKubectl(stack, environment), identityIn(key)];
  const staying = await waitUntilAbsent(kubectl, stack.tenant, identity, deletionTimeout(environment));
  // Terraform only removed the object from the state, as when another stack takes it over.
  if (staying) return withdrawNudge(kubectl, staying);
  const leftovers = await waitForParts(kubectl, stack.tenant, identity, Number(environment.DEVSPACE_TIMEOUT_SECONDS));
  if (leftovers.length > 0) throw orphaned(key, leftovers);
  printProgress(`${key} is gone`);
}

/** Waits for an object's monitors and pods to go, and returns those that remain. */
async function waitForParts(
  kubectl: Kubectl,
  tenant: string,
  identity: ObjectName,
  timeoutSeconds: number,
): Promise<string[]> {
  const query = { labelSelector: selectorOf(identity) };
  const started = Date.now();
  let leftovers: string[] = [];
  for await (const isLast of polls(timeoutSeconds)) {
    const [monitors, pods] = await Promise.all([
      listParts(kubectl, tenant, "monitors", query),
      listParts(kubectl, tenant, "pods", query),
    ]);
    const found = leftoversIn({ monitors, pods });
    leftovers = [...found.monitors, ...found.pods];
    const isOrphaned = found.monitors.length > 0 && Date.now() - started >= MONITORS_GO_WITHIN_MS;
    if (leftovers.length === 0 || isOrphaned || isLast) break;
  }
  return leftovers;
}

function orphaned(key: string, leftovers: readonly string[]): UserError {
  return new UserError(
    [
      `${key} was deleted, but the platform did not uninstall it: it left ${listOf(leftovers, "and")} behind.`,
      "That happens when the platform has not looked at an object between its last update and its delete.",
      "To remove what is left, declare the object again as it was and deploy, then delete it again.",
    ].join("\n"),
  );
}

runWithEnvironment<"tenant/gone">(gone);
