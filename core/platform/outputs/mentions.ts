import { childOf, forEachLeaf, listAt, type Path, valueAt } from "../../basics/values";
import type { LiveObject } from "../../kubernetes/live-object";
import { findKind } from "../catalogue";
import { subnetId } from "../kinds/virtual-private-cloud";
import type { Platform } from "../releases";
import { unlessMalformed } from "../spec";
import { instanceOf } from "./outputs";

// A reference leaves no mark on its target. It shows in the objects that use it, which have the target's name or address.

/** What stands in the objects that use one of the tenant's objects. */
export interface Names {
  /** Its Services, Secrets and subnets. */
  readonly inTenant: readonly string[];
  /** Its Services with their namespace. In a managed cluster, a short name means one of the cluster's own. */
  readonly inCluster: readonly string[];
}

export function listNames(target: LiveObject, tenant: string, platform: Platform): Names {
  const { metadata, spec = {} } = target;
  const kind = findKind(target.kind);
  const instance = kind && instanceOf(kind, metadata.name, spec, platform);
  const read = (part: "services" | "secrets"): string[] =>
    unlessMalformed(() =>
      Object.values<{ name: string }>((instance && kind[part]?.(instance)) ?? {}).map(({ name }) => name),
    ) ?? [];
  const subnets = (target.kind === "VirtualPrivateCloud" ? listAt(spec, ["subnets"]) : []).map((subnet) =>
    subnetId(tenant, metadata.name, String(childOf(subnet, "name"))),
  );
  return {
    inTenant: [...read("services"), ...read("secrets"), ...subnets],
    inCluster: read("services").map((name) => `${name}.${tenant}`),
  };
}

/** All the text of an object but its metadata and status, with a Secret's values decoded. */
export function collectText(object: LiveObject): string {
  const texts: string[] = [];
  forEachLeaf({ ...object, metadata: null, status: null }, (leaf, [field]) => {
    if (typeof leaf !== "string") return;
    texts.push(object.kind === "Secret" && field === "data" ? Buffer.from(leaf, "base64").toString() : leaf);
  });
  return texts.join("\n");
}

/** Whether the text has one of these names as a whole word. */
export function mentionsAny(text: string, names: readonly string[]): boolean {
  const toPattern = (name: string): RegExp => new RegExp(`(?<![\\w-])${name.replace(/\W/g, "\\$&")}(?![\\w-])`);
  return names.some((name) => text.includes(name) && toPattern(name).test(text));
}

/** Whether a tenant's object names another: by kind and name as a Plan does, as its disk, or as its cluster. */
export function namesObject({ spec }: LiveObject, { kind, metadata: { name } }: LiveObject): boolean {
  const places: Path[] = [];
  forEachLeaf(spec, (leaf, path) => {
    if (leaf === name) places.push(path);
  });
  return places.some(
    (path) =>
      (path.at(-1) === "name" && valueAt(spec, [...path.slice(0, -1), "kind"]) === kind) ||
      (kind === "VMDisk" && /^(disks\.\d+|source\.disk)\.name$/.test(path.join("."))) ||
      (kind === "Kubernetes" && path.join(".") === "cluster"),
  );
}
