import { createHmac } from "node:crypto";
import { tenantAccess } from "../../client/api/access";
import { Kubectl } from "../../client/api/kubectl";
import { listTenantObjects } from "../../client/api/tenant-objects";
import { NotYet, waitFor } from "../../client/api/wait";
import { readObjectSecret } from "../../client/api/tenant-secrets";
import type { SynthesizedStack } from "../../client/app/synthesized";
import { printable } from "../../client/process/terminal";
import { explainMissingPassword } from "../../core/backups/passwords";
import { UserError } from "../../core/basics/user-error";
import { canonicalJson, isFields } from "../../core/basics/values";
import { fromJson } from "../../core/contract/json";
import { objectKey } from "../../core/contract/keys";
import {
  type BindingQuery,
  type BindingResult,
  type BoundService,
  isReviewCopy,
} from "../../core/contract/reference-hooks";
import type { StackDescription } from "../../core/contract/stack-description";
import { conditionOf, type LiveObject } from "../../core/kubernetes/live-object";
import { absenceMessage } from "../../core/platform/absence";
import { bindingKeys, loginProblems, sourceOf } from "../../core/platform/outputs/binding";
import { bindingValues } from "../../core/platform/outputs/binding-values";
import { findKind } from "../../core/platform/catalogue";
import type { Kind } from "../../core/platform/kind";
import { instanceOf } from "../../core/platform/outputs/outputs";
import { whatFills } from "../../core/platform/outputs/secret-values";
import { namesOfKind } from "../../core/contract/referents";
import { MARKS } from "../../core/basics/placeholders";
import { answerQuery } from "../lib/hook";

/** How long after an object is ready an operator may take to write its Secret. */
const LATE_SECRET_MS = 120_000;

interface Refusal {
  readonly refusal: string;
  /** Set where the object, its user or its database is missing. */
  readonly isMissing?: true;
  /** Set where the platform may still be writing what is missing. */
  readonly isWorthWaiting?: boolean;
}

type Outcome = Refusal | { readonly values: Record<string, string> };

/**
 * Reads a service's connection details at plan time. Anything missing is a refusal, not a failure, so `destroy` works.
 */
async function binding(query: BindingQuery, { description: stack, config }: SynthesizedStack): Promise<BindingResult> {
  const service = fromJson(query.service);
  const kind = findKind(service.kind);
  if (!kind) throw new UserError(`this cdktf-devspace cannot bind a ${service.kind}; update it`);
  const kubectl = new Kubectl(tenantAccess(stack, query.caData));
  const outcome = await waitFor<Outcome>(Number(query.timeoutSeconds), async (isLast) => {
    const found = await attempt(kubectl, stack, kind, service);
    return "refusal" in found && found.isWorthWaiting && !isLast ? new NotYet(found.refusal) : found;
  });
  if ("values" in outcome) return { ...outcome.values, refusal: "" };

  const unknown = [...bindingKeys(kind), "checksum"].map((key) => [key, MARKS.unknown] as const);
  const lines = [`The Secret ${service.secret} cannot be filled:`, outcome.refusal];
  const isPending = outcome.isMissing && service.declaredBy !== undefined;
  if (isPending) lines.push(`The stack ${service.declaredBy} declares what is missing, so deploy it first.`);
  // A change that adds a service and its binding together must be reviewed before either is deployed.
  const refusal = isPending && isReviewCopy(config) ? "" : printable(lines.join("\n  "));
  return { ...Object.fromEntries(unknown), refusal };
}

async function attempt(
  kubectl: Kubectl,
  { tenant, platform }: StackDescription,
  kind: Kind,
  { name, login }: BoundService,
): Promise<Outcome> {
  const live = await listTenantObjects(kubectl, tenant, [kind.kind]);
  const object = live.get(objectKey(kind.kind, name));
  if (!object)
    return { refusal: absenceMessage(kind.kind, name, tenant, namesOfKind(kind.kind, live)), isMissing: true };
  const instance = instanceOf(kind, name, isFields(object.spec) ? object.spec : {}, platform);
  const problems = loginProblems(kind, instance, login);
  if (problems.length > 0)
    return { refusal: problems.map(({ prop, message }) => `${prop}: ${message}`).join("\n  "), isMissing: true };

  const source = sourceOf(kind, instance, login)?.name;
  const stored = source === undefined ? undefined : await readObjectSecret(kubectl, tenant, object, source);
  const values = bindingValues(kind, instance, tenant, login, stored);
  if (!values) {
    const ofRestore = stored && explainMissingPassword(object);
    if (ofRestore !== undefined) return { refusal: ofRestore };
    const refusal = `the Secret ${source ?? ""} is not filled yet, or your role may not read it, which needs the role "use"; ${whatFills(source ?? "")}`;
    return { refusal, isWorthWaiting: isSettling(object) };
  }
  // Key the checksum with the uid, which the cluster's users cannot read, so that they cannot guess the password from
  // it.
  const key = object.metadata.uid ?? "";
  const checksum = createHmac("sha256", key).update(canonicalJson(values)).digest("hex").slice(0, 32);
  return { values: { ...values, checksum } };
}

function isSettling(object: LiveObject): boolean {
  const ready = conditionOf(object, "Ready");
  if (ready?.status !== "True") return ready?.status !== "False";
  return Date.now() - Date.parse(ready.lastTransitionTime ?? "") < LATE_SECRET_MS;
}

answerQuery<"tenant/binding">(binding);
