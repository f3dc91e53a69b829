import { Deferred, type Fields, formatPath, isFields, isList, type Path } from "../../core/basics/values";
import { findKind } from "../../core/platform/catalogue";
import { isPublic } from "../../core/platform/exposure";
import { footprintOf } from "../../core/platform/sizing/footprint";
import { hasChart } from "../../core/platform/groups";
import { type Footprint, totalOf } from "../../core/platform/sizing/sizes";
import { effectiveSpec } from "../../core/platform/spec";
import type { DeclaredObject } from "../stack/declared";
import type { PolicyObject, PolicyStack } from "./policy";

/** Called when a policy reads a value that synth does not know. It ends that policy's check by throwing. */
export type OnUnknown = (what: string) => never;

/** What a policy sees of an object: a frozen copy of what is sent, after every override. */
export function objectView(object: DeclaredObject, onUnknown: OnUnknown): PolicyObject {
  const { kind, name, key, rendered, stack } = object;
  const { metadata, spec: sent } = rendered.manifest;
  const { labels = {}, annotations = {} } = metadata as Fields;
  const declaration = findKind(kind);
  const withDefaults = declaration ?? object.declaration;
  const filled = withDefaults && isFields(sent) ? effectiveSpec(withDefaults, sent, stack.platform) : sent;
  const view = sealable({ kind, name, key, labels, annotations, spec: filled }, [], (path) =>
    onUnknown(`${formatPath(path)} of ${key} is known only at apply`),
  ) as { readonly spec: Fields };

  const size = (): Footprint => {
    if (!hasChart(kind)) return totalOf([]);
    return (declaration && footprintOf(declaration, view.spec)) ?? onUnknown(`the size of ${key} cannot be estimated`);
  };
  const derived = { isPublic: { get: () => isPublic(kind, view.spec) }, size: { get: size } };
  return Object.freeze(Object.defineProperties(view, derived)) as PolicyObject;
}

export function stackView(name: string, objects: readonly PolicyObject[]): PolicyStack {
  return {
    name,
    objects,
    get size(): Footprint {
      return totalOf(objects.map(({ size }) => size));
    },
  };
}

/** A copy whose parts are frozen, and in which reading a token or a secret calls `onRead`. */
function sealable(value: object, path: Path, onRead: (path: Path) => never): object {
  const copy = isList(value) ? [] : {};
  for (const [key, child] of Object.entries(value) as [string, unknown][]) {
    const place = [...path, isList(value) ? Number(key) : key];
    const access =
      child instanceof Deferred
        ? { get: (): never => onRead(place) }
        : { value: isFields(child) || isList(child) ? Object.freeze(sealable(child, place, onRead)) : child };
    Object.defineProperty(copy, key, { enumerable: true, ...access });
  }
  return copy;
}
