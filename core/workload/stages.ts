import { builtInKind, CRD, type ObjectType } from "../kubernetes/built-in-kinds";

/** The groups of objects that a deploy waits for, in order. The names are part of the waits' addresses. */
export const TIERS = ["definitions", "workloads", "custom"] as const;

export const [WORKLOAD_TIER, CUSTOM_TIER] = [1, 2] as const;

/**
 * The order in which objects are applied. There is no wait between the stages of the middle tier. Configuration comes
 * before the pods that read it. Webhooks come after the pods, since a webhook must not refuse its own pods, and those
 * pods may need the webhook to become ready.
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
