import { createHash } from "node:crypto";
import type { Fields } from "../basics/values";
import { qualifiedKind, versionOf } from "../kubernetes/built-in-kinds";
import type { Identity } from "../workload/identity";
import { workloadKey } from "./keys";

// Where things are in Terraform's state. No address comes from a construct's path, so moving a construct changes
// nothing. Addresses are stored: see format.ts.

export const MANIFEST_TYPE = "kubectl_manifest";

/** `postgres_app-db`: the name of the `kubectl_manifest` of a tenant's object. */
export function tenantLogicalId(kind: string, name: string): string {
  return `${kind.toLowerCase()}_${name}`;
}

/**
 * The name of the `kubectl_manifest` of an object in a managed cluster, such as `deployment_shop_web_v1`. It includes
 * the API version, since the provider deletes an object whose version changes at the same address. A hash is added if
 * the name alone would be ambiguous.
 */
export function workloadLogicalId(object: Identity, version = versionOf(object.apiVersion)): string {
  const parts = [object.kind.toLowerCase(), object.namespace ?? "", object.name].filter(Boolean);
  const spelled = parts.map((part) => part.replace(/[^a-z0-9-]/g, "-")).join("_");
  if (qualifiedKind(object) === object.kind && parts.every((part) => /^[a-z0-9-]+$/.test(part))) {
    return `${spelled}_${version}`;
  }
  const hash = createHash("sha256").update(workloadKey(object)).digest("hex").slice(0, 10);
  return `${spelled}__${hash}_${version}`;
}

export function workloadAddress(object: Identity, version?: string): string {
  return `${MANIFEST_TYPE}.${workloadLogicalId(object, version)}`;
}

/** The prefix of the blocks that a stack adds for itself. */
const OURS = "devspace_";

/** The names of the blocks that a stack adds to its objects. */
export const BOOKKEEPING = {
  /** The guard's check. Every release looks for the state's format under this name, so the name stays. */
  check: `${OURS}owners`,
  gate: `${OURS}gate`,
  /** The guard's last step. The names of the waits between objects start with it. */
  ready: `${OURS}ready`,
  sentinel: `${OURS}sentinel`,
  /** Stands in for the sentinel while the state has none. */
  probe: `${OURS}probe`,
  /** Starts the name of each step that writes a tenant's object with a secret, and of the local with that step's query. */
  write: `${OURS}write_`,
  /** The `check` block that shows the check's risks as a warning. */
  risks: `${OURS}risks`,
  /** Starts the name of each local of the guard. */
  guard: `${OURS}guard_`,
  /** The `external` data source that finds a workload stack's cluster. */
  cluster: `${OURS}cluster`,
  /** Starts the name of the `kubectl_manifest` that makes a chart's namespace. */
  chartNamespace: `${OURS}namespace_`,
  /**
   * Starts the name of each local that depends on all objects of a stage, so that later blocks can wait for the stage.
   */
  applied: `${OURS}applied_`,
  /** Starts the name of each `external` data source that reads a manifest file's secrets. */
  fileSecrets: `${OURS}secrets_`,
  /** Starts the name of each `external` data source that renders a chart. */
  chart: `${OURS}chart_`,
  /** Starts the name of each output that records a chart's values. */
  chartValues: `${OURS}values_`,
  /** Starts the name of each `external` data source that reads a Secret of the tenant. */
  tenantSecret: `${OURS}tenant_secret_`,
  /** The `external` data source that reads the objects that a stack only refers to. */
  references: `${OURS}references`,
  /** Starts the name of each `external` data source that reads a service's connection details. */
  binding: `${OURS}binding_`,
  /** A `terraform_data` with one instance for each exemption from a policy. Plans show its name to users. */
  exemption: `${OURS}exempt`,
  /** Starts the name of each local that holds a chart's hooks. */
  chartHooks: `${OURS}hooks_`,
  /** The local that holds the keys of the objects that the API cannot change in place. */
  replaced: `${OURS}replaced`,
  /** Starts the name of each variable that holds a secret which a rollback keeps. */
  keptSecret: `${OURS}kept_`,
  /** OpenTofu's key provider and method, whose names an encrypted state records. */
  encryption: "devspace",
} as const;

export const CHECK = `data.external.${BOOKKEEPING.check}`;
export const GATE = `data.external.${BOOKKEEPING.gate}`;
export const READY = `data.external.${BOOKKEEPING.ready}`;
export const PROBE = `data.external.${BOOKKEEPING.probe}`;
export const SENTINEL = `terraform_data.${BOOKKEEPING.sentinel}`;
export const REFERENCES = `data.external.${BOOKKEEPING.references}`;

/** What is read of a state in format 1. Its first deploy deletes these and its other helpers, which stand for nothing live. */
export const FORMAT_1 = {
  guard: "terraform_data.protected_unless_in_allowDestroy",
  wait: `null_resource.${OURS}ready`,
} as const;

/** Other data sources of a workload stack depend on it, so that a cluster that does not exist is the only error. */
export const CLUSTER = `data.external.${BOOKKEEPING.cluster}`;

/** The name of the wait for one object, by its logical id, or for one tier of a workload stack. */
export function waitName(subject: string): string {
  return `${BOOKKEEPING.ready}_${subject}`;
}

/** The name of the step that writes the object at this address. */
export function writeStepName(address: string): string {
  return BOOKKEEPING.write + address.slice(`${MANIFEST_TYPE}.`.length);
}

/** `ops_operator`: the end of the names of a chart's blocks. `release` is `namespace/name`. */
export function releaseLogicalId(release: string): string {
  return release.replace(/[/.]/g, "_");
}

/** The two steps that run a chart's hooks, and the two markers around them. */
const HOOK_STEPS = {
  begun: `${OURS}installing_`,
  pre: "helm_pre_hooks_",
  post: "helm_post_hooks_",
  finished: `${OURS}installed_`,
} as const;

export type HookStep = keyof typeof HOOK_STEPS;

export function hookStepAddress(step: HookStep, release: string): string {
  return `null_resource.${HOOK_STEPS[step]}${releaseLogicalId(release)}`;
}

/** Whether an address is one that a review shows as part of a chart: its values, or a step that runs its hooks. */
export function isChartAddress(address: string): boolean {
  const steps = [HOOK_STEPS.pre, HOOK_STEPS.post].map((step) => `null_resource.${step}`);
  return [...steps, `output.${BOOKKEEPING.chartValues}`].some((start) => address.startsWith(start));
}

/** Whether the resource at an address is one that a stack adds by itself, and that stands for no live object. */
export function isBookkeepingAddress(address: string): boolean {
  const [resource] = address.split("[", 1);
  const types = ["null_resource", "terraform_data", "data.external"];
  return resource === FORMAT_1.guard || types.some((type) => address.startsWith(`${type}.${OURS}`));
}

/** The key of a stack's state in its bucket, unless the stack names one. */
export function stateKey(folder: string, stack: string): string {
  return `${folder}/${stack}.tfstate`;
}

/** The block that takes an address out of the state without a delete. */
export function removedBlock(address: string): Fields {
  return { from: address, lifecycle: { destroy: false } };
}
