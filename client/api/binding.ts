import { explainMissingPassword } from "../../core/backups/passwords";
import { UserError } from "../../core/basics/user-error";
import { isFields } from "../../core/basics/values";
import { objectKey } from "../../core/contract/keys";
import type { BoundService } from "../../core/contract/reference-hooks";
import { namesOfKind } from "../../core/contract/referents";
import type { StackDescription } from "../../core/contract/stack-description";
import { conditionOf, type LiveObject } from "../../core/kubernetes/live-object";
import { absenceMessage } from "../../core/platform/absence";
import { findKind } from "../../core/platform/catalogue";
import type { Kind } from "../../core/platform/kind";
import { loginProblems, sourceOf } from "../../core/platform/outputs/binding";
import { bindingValues } from "../../core/platform/outputs/binding-values";
import { instanceOf } from "../../core/platform/outputs/outputs";
import { whatFills } from "../../core/platform/outputs/secret-values";
import type { Kubectl } from "./kubectl";
import { listTenantObjects } from "./tenant-objects";
import { readObjectSecret } from "./tenant-secrets";

/** How long after an object is ready an operator may take to write its Secret. */
const LATE_SECRET_MS = 120_000;

interface Refusal {
  readonly refusal: string;
  /** Set where the object, its user or its database is missing. */
  readonly isMissing?: true;
  /** Set where the platform may still be writing what is missing. */
  readonly isWorthWaiting?: boolean;
}

/** `uid` is the service's. */
export type BindingOutcome = Refusal | { readonly values: Record<string, string>; readonly uid: string };

export function findBoundKind(name: string): Kind {
  const kind = findKind(name);
  if (kind) return kind;
  throw new UserError(`this cdktf-devspace cannot bind a ${name}; update it`);
}

/** What a binding's Secret must hold now, or why that cannot be said. */
export async function readBinding(
  kubectl: Kubectl,
  { tenant, platform }: StackDescription,
  { kind: kindName, name, login }: BoundService,
): Promise<BindingOutcome> {
  const kind = findBoundKind(kindName);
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
  return { values, uid: object.metadata.uid ?? "" };
}

function isSettling(object: LiveObject): boolean {
  const ready = conditionOf(object, "Ready");
  if (ready?.status !== "True") return ready?.status !== "False";
  return Date.now() - Date.parse(ready.lastTransitionTime ?? "") < LATE_SECRET_MS;
}
