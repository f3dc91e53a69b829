import { type Fields, mapValues } from "../../core/basics/values";
import { BOOKKEEPING, CHECK, CLUSTER, GATE, PROBE } from "../../core/contract/addresses";
import { STORED_FORMAT } from "../../core/contract/format";
import type { CheckResult, ReadyQuery, Signature, Values } from "../../core/contract/guard-hooks";
import { type Json, toJson } from "../../core/contract/json";
import { placeOf, type StackDescription } from "../../core/contract/stack-description";
import { hookCall, hookCommand, hookQuery, hookResult, provisionerOf } from "../terraform/hook";
import { interpolated, quoted } from "../terraform/text";
import type { GuardValues, Step } from "./guard-values";
import type { TenantConnection } from "./provider";

// The guard's blocks. docs/architecture.md explains the steps.

/** Each of the guard's locals, as an expression. */
function local(name: string): string {
  return `local.${BOOKKEEPING.guard}${name}`;
}

function checked(key: keyof CheckResult): string {
  return hookResult<"check">(CHECK, key);
}

/** The expression for whether the check has said that the apply must run this step. */
export function isDue(step: string): string {
  return `contains(${local("due")}, ${quoted(step)})`;
}

/** The expression for whether an object with a late value has another revision than the state has. */
export function hasNewRevision(key: string, revision: string): string {
  return `${revision} != lookup(${local("recorded")}, ${quoted(key)}, "")`;
}

/** The blocks to merge into a finished configuration. */
export function guardBlocks(stack: StackDescription, connection: TenantConnection, sorted: GuardValues): Fields {
  const { check, gate, ready } = BOOKKEEPING;
  const members = new Map<string, string[]>([[ready, []]]);
  for (const { wait, address } of stack.objects) {
    if (wait !== undefined)
      members
        .set(wait, members.get(wait) ?? [])
        .get(wait)
        ?.push(address);
  }
  const waits = [...members.keys()].filter((name) => name !== ready);
  const addresses = stack.objects.map(({ address }) => address);
  const isLate = (step: Step): boolean => Object.keys(sorted.revisions[step]).length > 0;
  const step = (name: string): Fields => deferredStep(name, isLate("gate") || isLate("ready"));

  const destroyRefusal = checked("destroyRefusal");

  const locals = {
    common: { caData: connection.caData, code: stack.codeHash },
    due: interpolated(`jsondecode(${checked("due")})`),
    recorded: interpolated(`jsondecode(${checked("revisions")})`),
    // The provider waits for this. Only a failed function can make its settings show a text.
    passed: interpolated(
      `min(1, 1 + length(${GATE}), ${destroyRefusal} == "" ? 1 : length(${PROBE}) == 2 ? 1 : tonumber(${destroyRefusal}))`,
    ),
    ...{ check_values: sorted.values.check, gate_values: sorted.values.gate, ready_values: sorted.values.ready },
    ...{ gate_revisions: sorted.revisions.gate, ready_revisions: sorted.revisions.ready },
  };
  const external = {
    [check]: checkBlock(stack, connection),
    [gate]: step(gate),
    [BOOKKEEPING.probe]: probeBlock(),
    ...Object.fromEntries(waits.map((name) => [name, { ...step(name), depends_on: members.get(name) }])),
    [ready]: { ...step(ready), depends_on: [...addresses, ...waits.map((name) => `data.external.${name}`)] },
  };
  const assert = {
    condition: interpolated(`${checked("hasRisks")} == ""`),
    error_message: interpolated(checked("risks")),
  };
  return {
    locals: Object.fromEntries(Object.entries(locals).map(([name, value]) => [BOOKKEEPING.guard + name, value])),
    data: { external },
    check: { [BOOKKEEPING.risks]: { assert: [assert] } },
    resource: { terraform_data: { [BOOKKEEPING.sentinel]: sentinelBlock(stack, connection, addresses) } },
  };
}

/** It gets only what the plan surely knows, since Terraform would otherwise put it off until the apply. */
function checkBlock(stack: StackDescription, { caData, hasToken }: TenantConnection): Fields {
  const { owner, projectId } = stack.ownership;
  const signature = {
    format: STORED_FORMAT,
    owner,
    place: placeOf(stack),
    ...(projectId === undefined ? {} : { projectId }),
  };
  const query = {
    ...{ caData, hasToken, code: stack.codeHash, signature: toJson<Signature>(signature), isReviewed: "" },
    values: interpolated(`sensitive(jsonencode(${local("check_values")}))`) as Json<Values>,
  };
  const postcondition = {
    condition: interpolated(`${hookResult<"check">("self", "isRefused")} == ""`),
    error_message: interpolated(hookResult<"check">("self", "refusal")),
  };
  return {
    ...hookQuery("check", query),
    ...(stack.cluster === undefined ? {} : { depends_on: [CLUSTER] }),
    lifecycle: { postcondition: [postcondition] },
  };
}

/**
 * The gate, a wait, or the ready step. Each exists only if the check says that it is due, and the time in its query
 * puts it off until the apply. Of a value that is known late, only Terraform can tell whether it has changed. A `count`
 * must be known, so then the step always exists, and gets no time if nothing has changed.
 */
function deferredStep(name: string, hasLateValues: boolean): Fields {
  const isGate = name === BOOKKEEPING.gate;
  const steps: Step[] = isGate ? ["gate"] : ["gate", "ready"];
  const hasChanged = steps.map(
    (step) =>
      `anytrue([for key, revision in ${local(`${step}_revisions`)} : revision != lookup(${local("recorded")}, key, "")])`,
  );
  const query: Partial<Record<keyof ReadyQuery, string>> = {
    at: hasLateValues ? `${[isDue(name), ...hasChanged].join(" || ")} ? timestamp() : ""` : "timestamp()",
    values: `jsonencode(merge(${["check", ...steps].map((step) => local(`${step}_values`)).join(", ")}))`,
    ...(isGate ? { memory: checked("memory") } : { memory: `one(${GATE}[*].result.memory)`, wait: quoted(name) }),
  };
  const fields = Object.values(mapValues(query, (value, key) => `${key} = ${value}`)).join(", ");
  return {
    count: hasLateValues ? 1 : interpolated(`${isDue(name)} ? 1 : 0`),
    program: hookCommand(isGate ? "gate" : "ready"),
    // A plan prints the query of a data source that it has not read.
    query: interpolated(`sensitive(merge(${local("common")}, { ${fields} }))`),
  };
}

/**
 * Tells a destroy from a deploy while the state has no sentinel, as after an upgrade or a failed first deploy. The second
 * instance is put off until the apply, so in a destroy, which reads nothing then, there is only one. Neither does anything.
 */
function probeBlock(): Fields {
  return {
    count: interpolated(`${checked("destroyRefusal")} == "" ? 0 : 2`),
    program: hookCommand("gate"),
    query: { at: "", memory: interpolated('count.index == 0 ? "" : timestamp()') },
  };
}

/** It depends on every object, so a destroy deletes it first. */
function sentinelBlock(stack: StackDescription, { caData }: TenantConnection, addresses: readonly string[]): Fields {
  const keepsCa = !knowsCa(stack);
  const environment = {
    DEVSPACE_CA_DATA: keepsCa ? interpolated('self.input == null ? "" : self.input') : "",
    DEVSPACE_CODE: stack.codeHash,
  };
  return {
    ...(keepsCa ? { input: caData } : { lifecycle: { ignore_changes: ["input"] } }),
    depends_on: addresses,
    provisioner: provisionerOf(hookCall("sentinel", environment), "sentinel", "destroy"),
  };
}

/** A destroy provisioner cannot read variables, so a CA that synth does not know must be kept in the state. */
export function knowsCa({ connection }: Pick<StackDescription, "connection">): boolean {
  return connection.type !== "oidc" || connection.caData !== "";
}

/** The expression for what the check has found out for a workload stack's own blocks. */
export function checkedForCluster(key: "replaced" | "installations"): string {
  return `jsondecode(${checked(key)})`;
}
