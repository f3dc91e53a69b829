import { qualifiedKind } from "../kubernetes/built-in-kinds";
import type { LiveObject } from "../kubernetes/live-object";
import type { Identity } from "../workload/identity";

// A key names an object, or data inside one, in messages, in `allowDestroy` and in the guard. Keys are stored: see format.ts.

/** The key of a tenant's object: `Postgres/app-db`. */
export function objectKey(kind: string, name: string): string {
  return `${kind}/${name}`;
}

export function parseObjectKey(key: string): { readonly kind: string; readonly name: string } {
  const [kind = "", name = ""] = key.split("/");
  return { kind, name };
}

export function tenantKeyOf({ kind, metadata }: LiveObject): string {
  return objectKey(kind, metadata.name);
}

/** The key of data inside a tenant's object: `Postgres/app-db/databases/logs`. */
export function contentKey(kind: string, name: string, field: string, item: string): string {
  return `${objectKey(kind, name)}/${field}/${item}`;
}

/** The entry of `allowDestroy` that lets a deploy go on without an object's last backup. */
export function skipBackupKey(objectKey: string): string {
  return `${objectKey}/last-backup/skip`;
}

/**
 * The key of an object in a managed cluster: `Namespace/shop`, `Deployment/shop/web`,
 * `Certificate.cert-manager.io/shop/web`. No part can hold a slash, so no two objects share a key.
 */
export function workloadKey(object: Identity): string {
  return [qualifiedKind(object), object.namespace, object.name].filter(Boolean).join("/");
}

/** A list of keys as a line to paste into a stack's props. */
export function propLine(prop: "allowDestroy" | "adopt" | "forget", keys: readonly string[]): string {
  return `${prop}: [${keys.map((key) => JSON.stringify(key)).join(", ")}]`;
}
