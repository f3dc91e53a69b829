import { apiVersionOf } from "../../../../core/platform/groups";
import { LAST_APPLIED } from "../../../../core/kubernetes/exported";
import type { StackFacts } from "../../../../core/terraform/subject";

export const STACK: StackFacts = { name: "prod", tenant: "tenant-acme", platform: "devspace", allowDestroy: [] };

/** One version of a tenant object called `x`. */
export function version(kind: string, spec: unknown, { metadata = {}, name = "x", ...rest }: any = {}) {
  const identity = { name, namespace: STACK.tenant };
  const body = { apiVersion: apiVersionOf(kind), kind, metadata: { ...identity, ...metadata }, spec };
  return { apiVersion: apiVersionOf(kind), kind, ...identity, body, sensitiveFields: [], ...rest };
}

/** An edit in the code, with no look at the cluster. */
export function edit(kind: string, before: unknown, after: unknown, both: object = {}) {
  const versions = { before: version(kind, before, both), after: version(kind, after, both) };
  return { key: `${kind}/x`, action: "update" as const, ...versions };
}

/** The object as the API returns it with this spec, after `applied` was sent. */
export function live(applied: { body: any }, spec: unknown) {
  const { body } = applied;
  const annotations = { ...body.metadata.annotations, [LAST_APPLIED]: JSON.stringify(body) };
  return { ...body, metadata: { ...body.metadata, uid: "1", annotations }, spec, status: { conditions: [] } };
}
