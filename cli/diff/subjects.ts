import type { ResourceChange } from "../../platform/review/report";
import { leavesOf } from "../../platform/review/secrets";
import { type Desired, keyIn, type Subject } from "../../platform/review/subject";
import { readTemplate } from "../../platform/review/template";
import type { ObjectDescription } from "../../platform/stack-description";
import { UserError } from "../../platform/user-error";
import { type Fields, isFields, valueAt } from "../../platform/values";
import { parseYaml } from "../../platform/yaml/parse";
import type { SynthesizedStack } from "../stack/synthesized";
import { deployedManifest, textOf, textsOf } from "../terraform/manifest";
import { type Change, isBookkeeping, isGuard, MANIFEST_TYPE, type Plan, variablesOf } from "../terraform/plan-json";

export interface PlannedObjects {
  readonly subjects: readonly Subject[];
  /** The addresses that `subjects` account for. */
  readonly addresses: ReadonlySet<string>;
}

/** The objects that the code declares, and those that the plan takes out of the state. */
export function plannedObjects(stack: SynthesizedStack, plan: Plan): PlannedObjects {
  const { description } = stack;
  const resources = plan.resource_changes ?? [];
  const changes = new Map(resources.map(({ address, change }) => [address, change]));
  const addresses = new Set(description.objects.map(({ address }) => address));
  const variables = variablesOf(plan);
  const subjects = new Map<string, Subject>();

  for (const object of description.objects) {
    const change = changes.get(object.address);
    const before = change?.before ? deployedManifest(object.address, change.before) : undefined;
    const after = desiredManifest(stack, object, change?.after ?? {}, variables);
    subjects.set(object.key, { key: object.key, action: change ? actionOf(change) : "create", before, after });
  }
  for (const { address, type, mode, change } of resources) {
    // The provider does not delete what it was told only to apply.
    const action = change.before?.apply_only === true && actionOf(change) === "destroy" ? "forget" : actionOf(change);
    const isLeaving = type === MANIFEST_TYPE && mode === "managed" && (action === "destroy" || action === "forget");
    if (!isLeaving || !change.before) continue;
    const before = deployedManifest(address, change.before);
    const key = keyIn(description, before);
    const successor = key === undefined ? undefined : subjects.get(key);
    if (key === undefined || successor?.before) continue;
    // At a new address the object is kept only if the old address is forgotten, as after a change of API version.
    const moved = action === "forget" ? "update" : "replace";
    subjects.set(key, { ...successor, key, before, action: successor ? moved : action, isReaddressed: true });
    addresses.add(address);
  }

  const leavingGuard = resources.filter((resource) => isGuard(resource) && resource.change.actions.includes("delete"));
  for (const { index } of description.protect ? leavingGuard : []) {
    const key = String(index);
    subjects.set(key, { ...subjects.get(key), key, leavesGuard: true });
  }
  return { subjects: [...subjects.values()], addresses };
}

function desiredManifest(
  stack: SynthesizedStack,
  object: ObjectDescription,
  planned: Fields,
  variables: Fields,
): Desired {
  const { address, apiVersion, kind, name, namespace, isProtected } = object;
  const block = valueAt(stack.config, ["resource", ...address.split(".")]) as Fields;
  const [template, known] = [textOf(block.yaml_body) ?? "", textOf(planned.yaml_body)];
  const spelledOut = readTemplate(template, address);
  let body = spelledOut;
  if (known !== template) body = known ? parseYaml(known, address) : readTemplate(template, address, variables);
  if (!isFields(body)) throw new UserError(`${address} has no manifest to review; do not override its yaml_body`);
  return {
    ...{ apiVersion, kind, name, namespace, isProtected, body, literals: leavesOf(spelledOut) },
    sensitiveFields: textsOf(block.sensitive_fields),
    ignoreFields: textsOf(block.ignore_fields),
    serverSide: block.server_side_apply === true ? { force: block.force_conflicts === true } : undefined,
  };
}

/** Whatever else the plan changes. */
export function otherResources(plan: Plan, { addresses }: PlannedObjects): ResourceChange[] {
  const resources = (plan.resource_changes ?? [])
    .filter((resource) => resource.mode === "managed" && !isBookkeeping(resource))
    .flatMap(({ address, previous_address, change }): ResourceChange[] => {
      const own = addresses.has(address) ? undefined : actionOf(change);
      const action = own ?? (change.importing ? "import" : previous_address ? "move" : undefined);
      return action ? [{ address, action }] : [];
    });
  const outputs = Object.entries(plan.output_changes ?? {}).flatMap(([name, change]) => {
    const action = actionOf(change);
    return action ? [{ address: `output.${name}`, action }] : [];
  });
  return [...resources, ...outputs];
}

function actionOf({ actions }: Change): Subject["action"] {
  if (actions.length > 1) return "replace";
  return ({ create: "create", update: "update", delete: "destroy", forget: "forget" } as const)[actions[0] as "create"];
}
