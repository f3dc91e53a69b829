import { createHash } from "node:crypto";
import { type ObjectType, qualifiedKind, versionOf } from "./built-in-kinds";

/** An object in a managed cluster. A cluster-scoped one has no namespace. */
export interface Identity extends ObjectType {
  readonly name: string;
  readonly namespace?: string;
}

/**
 * `Namespace/shop`, `Deployment/shop/web`, `Certificate.cert-manager.io/shop/web`: the object's name in messages and in
 * `allowDestroy`. No part can hold a slash, so no two objects share a key. A stored format.
 */
export function workloadKey(object: Identity): string {
  return [qualifiedKind(object), object.namespace, object.name].filter(Boolean).join("/");
}

/**
 * `deployment_shop_web_v1`: the name of the object's `kubectl_manifest`. It has the API version, since the provider
 * would delete an object whose version changes at one address. A hash stands for what the name cannot spell. A stored format.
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
  return `kubectl_manifest.${workloadLogicalId(object, version)}`;
}
