import { z } from "zod";
import type { Fields } from "../basics/values";
import { VERSION } from "./versions";

const versionSchema = z.object({ name: z.string().regex(VERSION), served: z.boolean(), storage: z.boolean() });

const specSchema = z.object({
  group: z.string(),
  scope: z.enum(["Namespaced", "Cluster"]),
  names: z.object({ kind: z.string(), plural: z.string() }),
  versions: z.array(versionSchema).min(1),
});

/** A CRD's spec without its schemas. */
export type Definition = z.infer<typeof specSchema>;

export function definitionOf(crd: Fields): Definition | undefined {
  return specSchema.safeParse(crd.spec).data;
}

/** The `qualifiedKind` of the CRD's objects. */
export function definedKind({ group, names }: Definition): string {
  return `${names.kind}.${group}`;
}

/** The name that the CRD must have. */
export function definitionName({ group, names }: Definition): string {
  return `${names.plural}.${group}`;
}

export function servedVersions({ versions }: Definition): string[] {
  return versions.filter(({ served }) => served).map(({ name }) => name);
}

export function storageVersion({ versions }: Definition): string | undefined {
  return versions.find(({ storage }) => storage)?.name;
}

/** The versions of the live CRD that the declared CRD no longer lists, not even as unserved. */
export function droppedVersions(live: Definition, declared: Definition): string[] {
  return live.versions.map(({ name }) => name).filter((name) => !declared.versions.some((kept) => kept.name === name));
}
