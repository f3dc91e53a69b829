import type { ResourceChange } from "../../../core/review/report";
import { leavesOf } from "../../../core/secrets/conceal";
import { type Desired, keyIn, type Subject } from "../../../core/terraform/subject";
import { readTemplate } from "../../../core/terraform/template";
import type { ObjectDescription } from "../../../core/contract/stack-description";
import { UserError } from "../../../core/basics/user-error";
import { childOf, type Fields, isFields, mapValues, valueAt } from "../../../core/basics/values";
import { parseYaml } from "../../../core/yaml/parse";
import { terraformVariable } from "../../../client/api/access";
import { findKeptAddresses } from "../../../core/terraform/code";
import type { SynthesizedStack } from "../../../client/app/synthesized";
import { deployedManifest, textOf, textsOf } from "../../../core/terraform/manifest";
import {
  type Change,
  isBookkeeping,
  type Plan,
  type PlannedResource,
  typedVariablesOf,
} from "../../../core/terraform/plan-json";
import { isChartAddress, MANIFEST_TYPE } from "../../../core/contract/addresses";

export interface PlannedObjects {
  readonly subjects: readonly Subject[];
  /** The addresses that `subjects` account for, each with its object's key. */
  readonly addresses: ReadonlyMap<string, string>;
}

/** The objects that the code declares, and those that the plan takes out of the state. */
export function plannedObjects(stack: SynthesizedStack, plan: Plan): PlannedObjects {
  const { description } = stack;
  const resources = withVanished(stack, plan);
  const changes = new Map(resources.map(({ address, change }) => [address, change]));
  const addresses = new Map(description.objects.map(({ address, key }) => [address, key]));
  const variables = typedVariablesOf(plan, stack.config);
  const subjects = new Map<string, Subject>();

  for (const object of description.objects) {
    const change = changes.get(object.address);
    const before = change?.before ? deployedManifest(object.address, change.before) : undefined;
    const after = desiredManifest(stack, object, change?.after ?? {}, variables);
    const isImmutable = change?.after?.force_new === true && !object.isReplacedOnChange;
    const action = change ? actionOf(change) : "create";
    subjects.set(object.key, { key: object.key, action, before, after, ...(isImmutable ? { isImmutable } : {}) });
  }
  for (const { address, type, mode, change } of resources) {
    // The provider does not delete an `apply_only` object.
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
    addresses.set(address, key);
  }

  return { subjects: [...subjects.values()], addresses };
}

/**
 * The planned changes, with the objects put back that a refresh dropped from the state because they were deleted outside
 * Terraform. A review reports those as drift, and so reads the same whether or not its plan was refreshed.
 */
function withVanished({ config }: SynthesizedStack, plan: Plan): PlannedResource[] {
  const planned = new Map(plan.resource_changes?.map((resource) => [resource.address, resource]));
  const forgotten = findKeptAddresses(config);
  for (const resource of plan.resource_drift ?? []) {
    const { address, type, change } = resource;
    if (type !== MANIFEST_TYPE || !change.actions.includes("delete")) continue;
    const again = planned.get(address)?.change;
    const action = again?.actions.includes("create") ? "update" : forgotten.has(address) ? "forget" : "delete";
    planned.set(address, { ...resource, change: { actions: [action], before: change.before, after: again?.after } });
  }
  return [...planned.values()];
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

/** Resource types that exist only in the state, and so cannot drift. */
const TYPES_WITHOUT_DRIFT = ["null_resource", "terraform_data"];

/** Whether the code has resources, beside the stack's objects, that can change outside Terraform. */
export function hasOtherResources({ config, description }: SynthesizedStack): boolean {
  const own = new Set(description.objects.map(({ address }) => address));
  return declaredResources(config).some(
    ({ type, address }) => !TYPES_WITHOUT_DRIFT.includes(type) && !own.has(address),
  );
}

/** The plan of a first deploy, from the code alone: each resource, module and output is created. */
export function planFromCode({ config }: SynthesizedStack): Plan {
  const change = { actions: ["create"] };
  return {
    variables: mapValues((config.variable ?? {}) as Fields, (block, name) => ({
      value: terraformVariable(name) ?? childOf(block, "default"),
    })),
    resource_changes: declaredResources(config).map((resource) => ({ ...resource, mode: "managed", change })),
    output_changes: mapValues((config.output ?? {}) as Fields, () => change),
  };
}

/** A module counts as one resource. */
export function declaredResources(config: Fields): Pick<PlannedResource, "address" | "type" | "name">[] {
  const blocks = {
    ...(config.resource as Record<string, Fields> | undefined),
    module: (config.module ?? {}) as Fields,
  };
  return Object.entries(blocks).flatMap(([type, named]) =>
    Object.keys(named).map((name) => ({ address: `${type}.${name}`, type, name })),
  );
}

/** The plan's changes to resources and outputs other than the stack's objects. */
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
  return [...resources, ...outputs].filter(({ address }) => !isChartAddress(address));
}

function actionOf({ actions }: Change): Subject["action"] {
  if (actions.length > 1) return "replace";
  return ({ create: "create", update: "update", delete: "destroy", forget: "forget" } as const)[actions[0] as "create"];
}
