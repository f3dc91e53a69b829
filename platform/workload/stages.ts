import { builtInKind, CRD, type ObjectType } from "./built-in-kinds";

/** What a deploy waits for in turn. The names are in the addresses of the waits. */
export const TIERS = ["definitions", "workloads", "custom"] as const;

/**
 * The order of applying. Inside the middle tier nothing is waited for: pods must not start before their configuration
 * is written, and a webhook must not refuse the pods that serve it, though those may need it to become ready.
 */
export const STAGES = [
  { name: "definitions", tier: 0 },
  { name: "configuration", tier: 1 },
  { name: "pods", tier: 1 },
  { name: "webhooks", tier: 1 },
  { name: "custom", tier: 2 },
] as const;

export type Stage = (typeof STAGES)[number];

const [DEFINITIONS, CONFIGURATION, PODS, WEBHOOKS, CUSTOM] = STAGES;

const POD_OWNERS = ["CronJob", "DaemonSet", "Deployment", "Job", "ReplicaSet", "ReplicationController", "StatefulSet"];

export function runsPods(type: ObjectType): boolean {
  return builtInKind(type) !== undefined && (type.kind === "Pod" || POD_OWNERS.includes(type.kind));
}

export function stageOf(type: ObjectType): Stage {
  if (!builtInKind(type)) return CUSTOM;
  if (type.kind === "Namespace" || type.kind === CRD) return DEFINITIONS;
  if (runsPods(type)) return PODS;
  return type.kind === "APIService" || type.kind.endsWith("WebhookConfiguration") ? WEBHOOKS : CONFIGURATION;
}
