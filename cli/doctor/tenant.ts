import { bindingRemedy, PLAN } from "../../core/platform/backups/api";
import { findKind } from "../../core/platform/catalogue";
import { API_GROUP } from "../../core/platform/devspace";
import { apiVersionOf } from "../../core/platform/groups";
import { groupOf } from "../../core/kubernetes/built-in-kinds";
import type { StackDescription } from "../../core/contract/stack-description";
import { type Fields, isFields, valueAt } from "../../core/basics/values";
import { countOf, listOf } from "../../core/basics/wording";
import { kindNotServed, KUBERNETES_PROVIDER, noSuchTenant, notInGroup } from "../../client/api/diagnoses";
import { ignoring } from "../../client/api/failures";
import type { Kubectl } from "../../client/api/kubectl";
import type { ServedKind } from "../../core/kubernetes/built-in-kinds";
import type { Identity } from "../lib/login/identity";
import { failed, ok, type Outcome, warning } from "./finding";

interface Rule {
  readonly verbs: readonly string[];
  readonly apiGroups?: readonly string[];
  readonly resources?: readonly string[];
  readonly resourceNames?: readonly string[];
}

/** Whether the caller may use a verb on all tenant objects of a kind. Without `kind`, on some kind of application. */
export type Rights = (verb: string, kind?: ServedKind) => boolean;

export async function rightsIn(kubectl: Kubectl, namespace: string): Promise<Rights> {
  const { resourceRules } = await kubectl.review<{ resourceRules: Rule[] | null }>(
    "authorization.k8s.io",
    "SelfSubjectRulesReview",
    { namespace },
  );
  const covers = (names: readonly string[] | undefined, name: string): boolean =>
    names?.some((listed) => listed === name || listed === "*") ?? false;
  const rules = resourceRules?.filter((rule) => !rule.resourceNames?.length) ?? [];
  return (verb, kind) =>
    rules.some(
      ({ verbs, apiGroups, resources }) =>
        covers(verbs, verb) &&
        covers(apiGroups, kind ? groupOf(apiVersionOf(kind.kind)) : API_GROUP) &&
        (!kind || covers(resources, kind.plural)),
    );
}

const ROLE_GROUP = /^(tenant-.+?)-(?:view|use|super-admin|admin)$/;

/**
 * Checks access to the tenant. The API answers alike for a missing tenant and for someone else's, so the caller's
 * groups are used to tell the two apart.
 */
export async function checkNamespace(
  kubectl: Kubectl,
  tenant: string,
  { groups = [] }: Identity,
  may: Rights,
): Promise<Outcome> {
  await kubectl.get(`/api/v1/namespaces/${tenant}`).catch(ignoring("forbidden"));
  if (may("list")) return ok(tenant);
  const own = [...new Set(groups.flatMap((group) => ROLE_GROUP.exec(group)?.[1] ?? []))];
  if (own.includes(tenant)) return failed(noSuchTenant(tenant));
  if (own.length === 0) return failed(notInGroup(tenant));
  return {
    ...failed({
      cause: `the tenant ${tenant} does not exist, or you have no role in it`,
      remedy: `check its spelling, or ask DevSpace to create it or to add you to the Keycloak group ${tenant}-admin`,
    }),
    details: own.map((name) => `you have a role in ${name}`),
  };
}

const DEPLOY_VERBS = ["get", "list", "create", "patch", "delete"];

/** The tenant kinds that a deploy of the stack writes. */
function kindsOfStack({ cluster, objects }: StackDescription): string[] {
  return cluster === undefined ? [...new Set(objects.map(({ kind }) => kind))] : [];
}

export function checkRights(stack: StackDescription, served: readonly ServedKind[], may: Rights): Outcome {
  const kinds = kindsOfStack(stack);
  const refused = served.filter((one) => kinds.includes(one.kind) && !DEPLOY_VERBS.every((verb) => may(verb, one)));
  const role = refused.some(({ kind }) => findKind(kind)?.needsSuperAdmin) ? "super-admin" : "admin";
  const remedy = `ask DevSpace to add you to the Keycloak group ${stack.tenant}-${role}`;
  if (refused.length > 0) {
    const names = refused.map(({ kind }) => kind);
    const lacksOnlyPlans = names.every((kind) => kind === PLAN) && may("create");
    return failed({
      cause: `your role may not deploy ${listOf(names, "or")}`,
      remedy: lacksOnlyPlans ? bindingRemedy(stack.tenant) : remedy,
    });
  }
  if (kinds.length > 0) return ok("you may deploy each kind of the stack");
  if (stack.cluster !== undefined) return ok("a workload stack only reads in the tenant");
  return may("create") ? ok("you may create objects") : warning({ cause: "your role may only read", remedy });
}

export function checkKinds(stack: StackDescription, config: Fields, served: readonly ServedKind[]): Outcome {
  const missing = kindsOfStack(stack).filter((kind) => !served.some((other) => other.kind === kind));
  if (missing.length > 0) return failed(kindNotServed(listOf(missing, "or")));
  // Only a warning, since that provider may lead to another cluster.
  if (stack.cluster === undefined && isFields(valueAt(config, ["resource", "kubernetes_manifest"]))) {
    return warning(KUBERNETES_PROVIDER);
  }
  return ok(`the cloud serves ${countOf(served.length, "kind")}`);
}
