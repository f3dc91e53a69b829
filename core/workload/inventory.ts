import { childOf, listAt } from "../basics/values";
import { CRD, groupOf, qualifiedKind } from "../kubernetes/built-in-kinds";
import { definedKind, definitionOf } from "../kubernetes/definition";
import type { LiveObject } from "../kubernetes/live-object";

type Entry = readonly [key: string, object: LiveObject];

/** Every object of a managed cluster, with only its metadata. It tells what Kubernetes deletes along with an object. */
export class Inventory {
  private dependents?: ReadonlyMap<string, readonly Entry[]>;

  constructor(
    readonly objects: ReadonlyMap<string, LiveObject>,
    /** The API versions that have not answered, and whose objects are missing here. */
    readonly unread: readonly string[] = [],
  ) {}

  /** What is in a Namespace or of a CRD's kind, and whatever the object or those own. */
  findContents(object: LiveObject): Map<string, LiveObject> {
    const definition = qualifiedKind(object) === CRD ? definitionOf(object) : undefined;
    const isInside = ([, other]: Entry): boolean =>
      definition ? qualifiedKind(other) === definedKind(definition) : other.metadata.namespace === object.metadata.name;
    const inside = definition || qualifiedKind(object) === "Namespace" ? [...this.objects].filter(isInside) : [];
    return new Map([...inside, ...this.findOwned([object, ...inside.map(([, other]) => other)])]);
  }

  /** The API versions that have not answered, and could have some of the object's contents. */
  findBlindSpots(object: LiveObject): readonly string[] {
    if (qualifiedKind(object) === "Namespace") return this.unread;
    const group = qualifiedKind(object) === CRD ? definitionOf(object)?.group : undefined;
    return this.unread.filter((apiVersion) => groupOf(apiVersion) === group);
  }

  /** The keys of the claims and StatefulSets that the object owns. A Pod's own claim is scratch space. */
  findOwnedData(object: LiveObject): string[] {
    return [...this.findOwned([object], "Pod")]
      .filter(([, other]) => ["PersistentVolumeClaim", "StatefulSet"].includes(qualifiedKind(other)))
      .map(([key]) => key)
      .sort();
  }

  /** Follows `ownerReferences` to any depth, as the garbage collector does. */
  private findOwned(owners: readonly LiveObject[], skippedKind?: string): Map<string, LiveObject> {
    const dependents = (this.dependents ??= indexByOwner(this.objects));
    const owned = new Map<string, LiveObject>();
    const queue = [...owners];
    for (const owner of queue) {
      for (const [key, object] of dependents.get(owner.metadata.uid ?? "") ?? []) {
        if (owned.has(key) || qualifiedKind(object) === skippedKind) continue;
        owned.set(key, object);
        queue.push(object);
      }
    }
    return owned;
  }
}

function indexByOwner(objects: Inventory["objects"]): Map<string, Entry[]> {
  const index = new Map<string, Entry[]>();
  for (const entry of objects) {
    for (const reference of listAt(entry[1].metadata, ["ownerReferences"])) {
      const uid = String(childOf(reference, "uid"));
      index
        .set(uid, index.get(uid) ?? [])
        .get(uid)
        ?.push(entry);
    }
  }
  return index;
}
