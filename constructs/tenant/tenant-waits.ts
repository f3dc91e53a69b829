import type { Fields } from "../../core/basics/values";
import { BOOKKEEPING, OWNERS, waitName } from "../../core/contract/addresses";
import { toJson } from "../../core/contract/json";
import type { DeclaredObject } from "../stack/declared";
import type { DevSpaceStack } from "../stack/stack";
import { waitBlock } from "../stack/wait";
import { tokenTemplate } from "../terraform/body";
import { Expression } from "../terraform/expression";
import { hookCall, hookResult } from "../terraform/hook";
import { interpolated } from "../terraform/text";

/** The address of the wait for one object that others depend on. */
export function gateAddress({ definition }: DeclaredObject): string {
  return `null_resource.${waitName(definition.logicalId)}`;
}

/** The waits of a tenant stack: one for all its objects, and one for each of the `gates`. */
export function waitBlocks(stack: DevSpaceStack, gates: Iterable<DeclaredObject>): Fields {
  const awaited = stack.objects.filter(({ waitForReady }) => waitForReady);
  if (awaited.length === 0) return {};
  const waits = [
    [BOOKKEEPING.wait, blockOf(stack, awaited)] as const,
    ...[...gates].map((gate) => [waitName(gate.definition.logicalId), blockOf(stack, [gate], gate.key)] as const),
  ];
  return { resource: { null_resource: Object.fromEntries(waits) } };
}

function blockOf(stack: DevSpaceStack, objects: readonly DeclaredObject[], onlyKey = ""): Fields {
  const revisions = objects.flatMap(({ key, rendered: { body } }): [string, Expression][] =>
    // Terraform hides a provisioner's output if its environment is sensitive. It never prints the environment itself.
    typeof body.revision === "string"
      ? []
      : [[key, new Expression(`nonsensitive(sensitive(${body.revision.expression}))`, false)]],
  );
  const hook = hookCall("tenant/wait", {
    DEVSPACE_CA_DATA: stack.tenantConnection.caData,
    DEVSPACE_BASELINE: interpolated(hookResult<"stack/owners">(OWNERS, "baseline")),
    DEVSPACE_OBJECT: onlyKey,
    DEVSPACE_REVISIONS: toJson(Object.fromEntries(revisions), tokenTemplate),
    DEVSPACE_TIMEOUT_SECONDS: String(stack.readyTimeoutSeconds),
  });
  return waitBlock(objects, hook);
}
