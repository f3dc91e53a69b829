import { createHmac } from "node:crypto";
import { tenantAccess } from "../../client/api/access";
import { type BindingOutcome, findBoundKind, readBinding } from "../../client/api/binding";
import { Kubectl } from "../../client/api/kubectl";
import { NotYet, waitFor } from "../../client/api/wait";
import type { SynthesizedStack } from "../../client/app/synthesized";
import { printable } from "../../client/process/terminal";
import { MARKS } from "../../core/basics/placeholders";
import { canonicalJson, mapValues } from "../../core/basics/values";
import { isBindingPending } from "../../core/contract/bindings";
import { fromJson } from "../../core/contract/json";
import { type BindingQuery, type BindingResult, isReviewCopy } from "../../core/contract/reference-hooks";
import { bindingKeys } from "../../core/platform/outputs/binding";
import { answerQuery } from "../lib/hook";

/**
 * Reads a service's connection details at plan time. Anything missing is a refusal, not a failure, so `destroy` works.
 */
async function binding(query: BindingQuery, { description: stack, config }: SynthesizedStack): Promise<BindingResult> {
  const service = fromJson(query.service);
  const kubectl = new Kubectl(tenantAccess(stack, query.caData));
  const outcome = await waitFor<BindingOutcome>(Number(query.timeoutSeconds), async (isLast) => {
    const found = await readBinding(kubectl, stack, service);
    return "refusal" in found && found.isWorthWaiting && !isLast ? new NotYet(found.refusal) : found;
  });
  if ("values" in outcome) {
    const { values, uid } = outcome;
    return withChecksum(isBindingPending(config, service.secret) ? withUnknownPassword(values) : values, uid);
  }

  const unknown = [...bindingKeys(findBoundKind(service.kind)), "checksum"].map((key) => [key, MARKS.unknown] as const);
  const lines = [`The Secret ${service.secret} cannot be filled:`, outcome.refusal];
  const isPending = outcome.isMissing && service.declaredBy !== undefined;
  if (isPending) lines.push(`The stack ${service.declaredBy} declares what is missing, so deploy it first.`);
  // A change that adds a service and its binding together must be reviewed before either is deployed.
  const refusal = isPending && isReviewCopy(config) ? "" : printable(lines.join("\n  "));
  return { ...Object.fromEntries(unknown), refusal };
}

/** The checksum's key is the service's uid, which the cluster's users cannot read. So they cannot guess the password from it. */
function withChecksum(values: Record<string, string>, uid: string): BindingResult {
  const checksum = createHmac("sha256", uid).update(canonicalJson(values)).digest("hex").slice(0, 32);
  return { ...values, checksum, refusal: "" };
}

function withUnknownPassword(values: Record<string, string>): Record<string, string> {
  return mapValues(values, (value, key) => (key === "password" || key === "uri" ? MARKS.unknown : value));
}

answerQuery<"tenant/binding">(binding);
