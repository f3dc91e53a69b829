import { childOf, isFields, isList, type Path } from "../../basics/values";
import { findKind } from "../catalogue";
import { PLATFORM_MODULES } from "../devspace";
import { childField, type Field, fieldOf } from "../schema/field";
import { type CloudField, fieldsIn, itemOf } from "./cloud-field";
import type { CloudKind } from "./cloud-kind";

// Additions are what a cloud has and the package lacks on every release: kinds, fields, and values of a field.

/** A kind that the package lacks, or one that it has with a `spec` that holds only the additions. */
export interface Addition extends CloudKind {
  /** The package's own fields, where it has the kind. */
  readonly known?: Field;
}

export function additionsIn(kinds: readonly CloudKind[]): Addition[] {
  return kinds.flatMap((cloud): Addition[] => {
    const kind = findKind(cloud.kind);
    if (!kind) return PLATFORM_MODULES.includes(cloud.kind) ? [] : [cloud];
    const known = fieldOf(kind.schema);
    const spec = addedTo(known, cloud.spec);
    return spec ? [{ ...cloud, spec, known }] : [];
  });
}

/** The parts of `cloud` that `known` lacks, with the groups, maps and lists that lead to them. */
function addedTo(known: Field, cloud: CloudField): CloudField | undefined {
  const { type } = cloud;
  if (known.type !== type) return undefined;
  if (known.type === "string") {
    const choices = cloud.choices?.filter((choice) => known.choices?.includes(choice) === false) ?? [];
    return choices.length > 0 ? { type, choices } : undefined;
  }
  if (known.type === "map" || known.type === "list") {
    const item = addedTo(known.item, itemOf(cloud));
    return item && { type, item };
  }
  const fields = fieldsIn(cloud).flatMap(([key, child]) => {
    const own = childField(known, key);
    const added = own ? addedTo(own, child) : child;
    return added ? [[key, added] as const] : [];
  });
  return fields.length > 0 ? { type, fields: Object.fromEntries(fields) } : undefined;
}

/** A place in a spec that only the cloud's schema describes. */
export interface AddedPlace {
  readonly path: Path;
  readonly field: CloudField;
  /** Whether the package has the field, and lacks only the value. */
  readonly isChoice: boolean;
}

/** Where `value` has an added value or can have an added field. What the package has gained since is left out. */
export function addedPlaces(known: Field, added: CloudField, value: unknown, path: Path = []): AddedPlace[] {
  if (known.type !== added.type) return [];
  if (known.type === "string") {
    const isAdded = typeof value === "string" && addedTo(known, added)?.choices?.includes(value);
    return isAdded ? [{ path, field: added, isChoice: true }] : [];
  }
  if (known.type === "map" || known.type === "list") {
    const entries = isList(value) ? [...value.entries()] : Object.entries(isFields(value) ? value : {});
    return entries.flatMap(([key, entry]) => addedPlaces(known.item, itemOf(added), entry, [...path, key]));
  }
  return (isFields(value) ? fieldsIn(added) : []).flatMap(([key, field]) => {
    const own = childField(known, key);
    const place = [...path, key];
    return own ? addedPlaces(own, field, childOf(value, key), place) : [{ path: place, field, isChoice: false }];
  });
}

/** One line for each addition: `ComputePlane`, `Kubernetes nodeGroups.*.podCpuLimit`, `Postgres version: v19`. */
export function describeAddition({ kind, spec, known }: Addition): string[] {
  const within = (own: Field | undefined, added: CloudField, place: string): string[] => {
    if (!own) return [place];
    if (added.choices) return [`${place}: ${added.choices.join(", ")}`];
    if (added.item) return within(childField(own, "*"), added.item, place + (added.type === "list" ? "[]" : ".*"));
    const separator = place === kind ? " " : ".";
    return fieldsIn(added).flatMap(([key, child]) => within(childField(own, key), child, place + separator + key));
  };
  return within(known, spec, kind);
}
