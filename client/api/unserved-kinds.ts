import { UserError } from "../../core/basics/user-error";
import { listOf, quote } from "../../core/basics/wording";
import type { StackDescription } from "../../core/contract/stack-description";
import { bestFits } from "../../core/platform/fit";
import { kindNotServed } from "./failures";
import type { Kubectl } from "./kubectl";
import { readSchemas, servedKinds } from "./tenant-kinds";

const SPLIT =
  "On that platform each VirtualMachine construct is deployed as a VMInstance and a VMDisk, and `cdktf-devspace convert` splits a manifest.";

/** Fails if a tenant stack declares a kind that the cloud does not serve, naming the platform that fits the cloud. */
export async function refuseUnservedKinds(kubectl: Kubectl, stack: StackDescription): Promise<void> {
  const served = (await servedKinds(kubectl)).map(({ kind }) => kind);
  const kinds = [...new Set(stack.objects.map(({ kind }) => kind))].filter((kind) => !served.includes(kind));
  // If no kind is served at all, the API is down or is not DevSpace's, and another platform would not help.
  if (kinds.length === 0 || served.length === 0) return;

  const { cause, remedy } = kindNotServed(listOf(kinds, "or"));
  const platforms = bestFits(served, await readSchemas(kubectl)).map(({ platform }) => platform);
  if (platforms.includes(stack.platform)) throw new UserError(`${cause}; ${remedy}`);
  throw new UserError(
    [
      `${cause}, since it does not run platform ${quote(stack.platform)}. Give the stack ${stack.name}:`,
      `  platform: ${listOf(platforms.map(quote), "or")}`,
      ...(kinds.includes("VirtualMachine") ? [SPLIT] : []),
    ].join("\n"),
  );
}
