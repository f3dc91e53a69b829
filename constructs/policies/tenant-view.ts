import { type Fields, formatPath, isFields } from "../../core/basics/values";
import { findKind } from "../../core/platform/catalogue";
import { isPublic } from "../../core/platform/exposure";
import { footprintOf } from "../../core/platform/sizing/footprint";
import { hasChart } from "../../core/platform/groups";
import { type Footprint, totalOf } from "../../core/platform/sizing/sizes";
import { effectiveSpec } from "../../core/platform/spec";
import { isError } from "../findings";
import type { DeclaredObject } from "../stack/declared";
import type { PolicySubject } from "./enforcement";
import type { PolicyObject, PolicyStack } from "./policy";
import { type OnUnknown, refuseReads, seal } from "./sealed";

export function tenantSubject(object: DeclaredObject): PolicySubject<PolicyObject> {
  return {
    source: object,
    key: object.key,
    view: (onUnknown) => objectView(object, onUnknown),
    hasErrors: object.rendered.findings.some(isError),
  };
}

/** What a policy sees of an object: a frozen copy of what is sent, after every override. */
function objectView(object: DeclaredObject, onUnknown: OnUnknown): PolicyObject {
  const { kind, name, key, rendered, stack } = object;
  const { metadata, spec: sent } = rendered.manifest;
  const { labels = {}, annotations = {} } = metadata as Fields;
  const declaration = findKind(kind);
  const withDefaults = declaration ?? object.declaration;
  const filled = withDefaults && isFields(sent) ? effectiveSpec(withDefaults, sent, stack.platform) : sent;
  const view = seal({ kind, name, key, labels, annotations, spec: filled }, (path) =>
    onUnknown(`${formatPath(path)} of ${key} is known only at apply`),
  ) as { readonly spec: Fields };

  const size = (): Footprint => {
    if (!hasChart(kind)) return totalOf([]);
    return (declaration && footprintOf(declaration, view.spec)) ?? onUnknown(`the size of ${key} cannot be estimated`);
  };
  const derived = {
    isPublic: { get: () => isPublic(kind, view.spec) },
    size: { get: size },
    ...refuseReads(["manifest", "containers"], "WorkloadStack"),
  };
  return Object.freeze(Object.defineProperties(view, derived)) as PolicyObject;
}

export function tenantStackView(name: string, objects: readonly PolicyObject[]): PolicyStack {
  return {
    name,
    objects,
    get size(): Footprint {
      return totalOf(objects.map(({ size }) => size));
    },
  };
}
