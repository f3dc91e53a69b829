import { Deferred, valueAt } from "../../basics/values";
import { quote } from "../../basics/wording";
import { FIELD_MANAGER } from "../../contract/annotations";
import { qualifiedKind } from "../../kubernetes/built-in-kinds";
import { managedFieldsOf } from "../../kubernetes/field-set";
import type { LiveObject } from "../../kubernetes/live-object";
import { deployedManifest } from "../../terraform/manifest";
import { expectedManifest } from "../../terraform/writes";
import { handoverOf } from "../../workload/preflight/handover";
import { workloadHoldsData } from "../../workload/protection";
import { findScaledAwayClaims } from "../../workload/scaling";
import { describeData, describeOwnedData } from "../data";
import { type Candidate, type Facts, findCandidates, findRemovals, findWrites } from "../facts";
import { blocked, type Finding } from "../finding";
import { lookUpKey } from "../keys";

// The data in a managed cluster that is in no state: the claims that a StatefulSet or an operator has made.

/** Without its claim templates, its storage or its `keep` annotation, the object could be replaced or deleted with no key. */
export function lostProtection(facts: Facts): Finding[] {
  const { stack } = facts.code;
  if (stack.cluster === undefined || !stack.protect) return [];
  return findWrites(facts).flatMap(({ object: { key, isProtected }, held, live }): Finding[] => {
    if (isProtected || !held || !live || stack.allowDestroy.includes(key)) return [];
    const hadProtection = workloadHoldsData(held, deployedManifest(held.address, held.attributes).body);
    if (!hadProtection || describeOwnedData(key, facts) !== undefined) return [];
    const remedies = ["To keep the data, undo that edit"];
    return [{ risk: "destroys", object: key, message: "would lose its protection", refused: true, key, remedies }];
  });
}

/** What an allowed removal destroys. A review alone would see only the manifest. */
export function deletedData(facts: Facts): Finding[] {
  return (facts.live.cluster ? findRemovals(facts) : []).flatMap(({ held }): Finding[] => {
    const data = describeData(held, facts);
    return data ? [{ risk: "destroys", object: held.key, message: `is deleted with ${data}`, refused: false }] : [];
  });
}

/** A key for a declared object would allow a later accident. Synth refuses it where the manifest shows the data. */
export function earlyKeys(facts: Facts): Finding[] {
  const { protect, allowDestroy } = facts.code.stack;
  return findCandidates(facts).flatMap(({ object: { key } }) => {
    const data = protect && allowDestroy.includes(key) ? describeOwnedData(key, facts) : undefined;
    const remedy = `Remove ${quote(key)} from allowDestroy, or remove the object from the code to destroy it`;
    return data ? [blocked(key, `is still declared, and its key would let a later edit delete ${data}`, remedy)] : [];
  });
}

export function namespaceClaims({ code: { stack }, live }: Facts): Finding[] {
  const doomed = stack.protect ? stack.allowDestroy.filter((key) => key.startsWith("Namespace/")) : [];
  return doomed.flatMap((namespace) => {
    const holder = live.objects.get(namespace);
    const contents = (holder && live.cluster?.inventory.findContents(holder)) ?? [];
    return [...contents].flatMap(([claim, object]): Finding[] => {
      if (qualifiedKind(object) !== "PersistentVolumeClaim") return [];
      const { isAllowed, key, note } = lookUpKey(stack.allowDestroy, claim, holder);
      const message = `would be destroyed with its namespace${note === undefined ? "" : `; ${note}`}`;
      const remedies = ["To keep the claim, keep the namespace"];
      return isAllowed ? [] : [{ risk: "destroys", object: claim, message, refused: true, key, remedies }];
    });
  });
}

/** With `whenScaled: Delete`, a StatefulSet deletes the claims of each pod that it gives up. */
export function scaledAwayClaims(facts: Facts): Finding[] {
  const { protect, allowDestroy } = facts.code.stack;
  return findWrites(facts).flatMap(({ object, held, live }) => {
    if (!live || qualifiedKind(object) !== "StatefulSet") return [];
    return findScaledAwayClaims(live, predictSpec({ object, held }, live)).map((name): Finding => {
      const claim = `PersistentVolumeClaim/${object.namespace ?? ""}/${name}`;
      const { isAllowed, key, note } = lookUpKey(allowDestroy, claim, live);
      const message = `gives up a pod, and deletes its claim ${name} with the volume`;
      const finding = { risk: "destroys", object: object.key, path: "spec.replicas", message, key } as const;
      if (isAllowed || !protect) return { ...finding, refused: false };
      const remedies = ['To keep the claims, set spec.persistentVolumeClaimRetentionPolicy.whenScaled to "Retain"'];
      return { ...finding, message: note === undefined ? message : `${message}; ${note}`, refused: true, remedies };
    });
  });
}

/** Reads a field of the spec as the apply leaves it. A field that leaves the manifest goes, unless another manager has it. */
function predictSpec({ object, held }: Candidate, live: LiveObject): (path: readonly string[]) => unknown {
  const manifest = expectedManifest(object, held, live);
  const entries = handoverOf(object, manifest, live)?.entries ?? managedFieldsOf(live);
  return (path) => {
    const written = valueAt(manifest.spec, path) ?? undefined;
    // The gate judges the real value of what the plan does not know.
    if (written !== undefined) return written instanceof Deferred ? valueAt(live.spec, path) : written;
    const steps = ["spec", ...path].map((key) => `f:${key}`);
    const owners = entries.filter(({ fieldsV1 }) => valueAt(fieldsV1, steps) !== undefined);
    const isDropped = owners.length > 0 && owners.every(({ manager }) => manager === FIELD_MANAGER);
    return isDropped ? undefined : valueAt(live.spec, path);
  };
}
