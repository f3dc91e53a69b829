import { canonicalJson, childOf, type Fields, isFields } from "../../../core/basics/values";
import {
  BOOKKEEPING,
  CHECK,
  GATE,
  isBookkeepingAddress,
  PROBE,
  READY,
  SENTINEL,
} from "../../../core/contract/addresses";
import { CA_VARIABLE, TOKEN_VARIABLE } from "../../../core/contract/stack-description";
import { blockAt } from "../../../core/terraform/code";
import { type Instance, instancesIn } from "../../../core/terraform/state-file";
import { givenToken } from "../../../client/api/access";
import type { SynthesizedStack } from "../../../client/app/synthesized";
import { textsOf } from "../../../core/terraform/manifest";
import type { Plan, PlannedResource } from "../../../core/terraform/plan-json";
import { declaredResources } from "./subjects";

// Plans simple changes without Terraform. If objects are only added or edited, and have no tokens, the plan is a
// comparison of their text with the state, which saves seconds. Everything else, and every removal, is left to
// Terraform.

const PLAIN_BLOCKS = ["//", "terraform", "provider", "variable", "locals", "data", "resource", "check"];
const PLAIN_ARGUMENTS = ["//", "yaml_body", "sensitive_fields", "wait", "depends_on", "provisioner", "lifecycle"];

/**
 * Whether this is a tenant stack with nothing but objects, none of which has a token or a user's Terraform argument.
 */
export function isSpelledOut({ config, description }: SynthesizedStack): boolean {
  const objects = new Set(description.objects.map(({ address }) => address));
  const dataSources = declaredResources({ resource: config.data });
  return (
    description.cluster === undefined &&
    !process.env.TF_CLI_ARGS_plan &&
    hasOnly(config, PLAIN_BLOCKS) &&
    hasOnly(config.variable, [CA_VARIABLE, TOKEN_VARIABLE]) &&
    dataSources.every(({ address }) =>
      [CHECK, GATE, PROBE, READY].some((step) => `data.${address}`.startsWith(step)),
    ) &&
    declaredResources(config).every(({ address }) => objects.has(address) || address === SENTINEL) &&
    description.objects.every(({ address, revision }) => {
      const block = blockAt(config, address) ?? {};
      return revision !== undefined && hasOnly(block, PLAIN_ARGUMENTS) && hasOnly(block.lifecycle, ["prevent_destroy"]);
    })
  );
}

/** What Terraform would plan, without a refresh, for a stack that `isSpelledOut`. `undefined` if only Terraform can tell. */
export function planFromState({ config, description }: SynthesizedStack, state: unknown): Plan | undefined {
  const instances = instancesIn(state);
  const objects = new Set(description.objects.map(({ address }) => address));
  const stays = ({ address, index, isTainted, attributes }: Instance): boolean => {
    if (!objects.has(address)) return isBookkeepingAddress(address) && !address.endsWith(BOOKKEEPING.exemption);
    return !isTainted && index === undefined && attributes.namespace === description.tenant;
  };
  if (!hasOnly(childOf(state, "outputs"), []) || !instances.every(stays)) return undefined;

  const deployed = new Map(instances.map(({ address, attributes }) => [address, attributes]));
  const changes = description.objects.map(({ address }): PlannedResource => {
    const [type = "", name = ""] = address.split(".");
    const [before, after] = [deployed.get(address), blockAt(config, address) ?? {}];
    const action = !before ? "create" : isApplied(after, before) ? "no-op" : "update";
    return { address, mode: "managed", type, name, change: { actions: [action], before, after } };
  });
  return {
    resource_changes: changes,
    variables: { [TOKEN_VARIABLE]: { value: givenToken() ?? "" } },
    configuration: { root_module: { variables: { [TOKEN_VARIABLE]: { sensitive: true } } } },
  };
}

/** Whether the provider would plan no update: no argument has changed, and no earlier refresh has recorded drift. */
function isApplied(block: Fields, attributes: Fields): boolean {
  const argumentsOf = ({ yaml_body, wait, sensitive_fields }: Fields): string =>
    canonicalJson([yaml_body, wait === true, textsOf(sensitive_fields)]);
  return (
    argumentsOf(block) === argumentsOf(attributes) &&
    attributes.uid === attributes.live_uid &&
    attributes.yaml_incluster === attributes.live_manifest_incluster
  );
}

function hasOnly(block: unknown, keys: readonly string[]): boolean {
  return Object.keys(isFields(block) ? block : {}).every((key) => keys.includes(key));
}
