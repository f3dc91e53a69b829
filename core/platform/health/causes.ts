import { parseQuantity } from "../../basics/quantity";
import { childOf, isFields, valueAt } from "../../basics/values";
import type { LiveObject } from "../../kubernetes/live-object";
import { podTrouble } from "../../kubernetes/pod";
import { findKind } from "../catalogue";
import { isSameObject, type ObjectName, parentOf, type Parts, partsOf } from "./parts";

type Evidence = Omit<Parts, "monitors">;

const MOST_OF_EACH = 3;

/** What a Workload that is not operational means, by the start of its name. Pods report their own status. */
const WORKLOAD_TROUBLE: Readonly<Record<string, (name: string) => string>> = {
  pvc: (name) => `volume claim ${name} is not bound`,
  svc: (name) => `load balancer ${name} has no address`,
  bucket: (name) => `bucket claim ${name} is not ready`,
};

/**
 * Why an object is not ready, as far as a tenant can read it. `neighbours` are the tenant's other objects, whose names
 * are needed to tell which object an event is about.
 */
export function causesOf(object: LiveObject, parts: Evidence, neighbours: readonly LiveObject[]): string[] {
  const parent = identityOf(object);
  return [
    parts.quotas.flatMap(fullResources),
    partsOf(parent, parts.workloads).flatMap(workloadTrouble),
    partsOf(parent, parts.pods).flatMap((pod) => podTrouble(pod) ?? []),
    warningsAbout(object, parts, neighbours),
  ].flatMap((lines) => firstFew([...new Set(lines)]));
}

function identityOf({ kind, metadata: { name } }: LiveObject): ObjectName {
  return { kind, name };
}

function firstFew(lines: readonly string[]): readonly string[] {
  const more = lines.length - MOST_OF_EACH;
  return lines.slice(0, MOST_OF_EACH).map((line, index) => {
    return more > 0 && index === MOST_OF_EACH - 1 ? `${line} (and ${more} more)` : line;
  });
}

function fullResources({ status }: LiveObject): string[] {
  return Object.entries(isFields(status?.hard) ? status.hard : {}).flatMap(([resource, hard]) => {
    const used = childOf(status?.used, resource);
    const [limit = 0, amount = 0] = [parseQuantity(hard), parseQuantity(used)];
    // A limit of zero forbids the resource. Anything that hits it gets an event, which is reported instead.
    if (limit === 0 || amount < limit) return [];
    return [`the tenant's quota of ${resource} is full: ${String(used)} of ${String(hard)} in use`];
  });
}

function workloadTrouble({ metadata, status }: LiveObject): string[] {
  const [, type = "", name = ""] = /^(pvc|svc|bucket)-(.+)$/.exec(metadata.name) ?? [];
  const describe = WORKLOAD_TROUBLE[type];
  return describe && status?.operational !== true ? [describe(name)] : [];
}

/** The warning events about an object, newest first. Events from before its creation are about an earlier object. */
function warningsAbout(object: LiveObject, parts: Evidence, neighbours: readonly LiveObject[]): string[] {
  const created = Date.parse(String(childOf(object.metadata, "creationTimestamp")));
  const parentNamed = parentFinder(parts, [object, ...neighbours]);
  return parts.events
    .map((event) => ({
      event,
      time: timeOf(event),
      kind: String(valueAt(event, ["involvedObject", "kind"])),
      name: String(valueAt(event, ["involvedObject", "name"])),
    }))
    .filter(({ event, time }) => event.type === "Warning" && !(time < created))
    .filter(({ kind, name }) => isSameObject(parentNamed(kind, name), identityOf(object)))
    .sort((a, b) => b.time - a.time)
    .map(({ event, kind, name }) => `${kind} ${name}: ${String(event.reason)}: ${String(event.message)}`);
}

/** When an event last occurred. Which time field is set depends on the library that wrote the event. */
function timeOf(event: LiveObject): number {
  const time = valueAt(event, ["series", "lastObservedTime"]) ?? event.lastTimestamp ?? event.eventTime;
  return Date.parse(String(time ?? childOf(event.metadata, "creationTimestamp")));
}

/**
 * Finds the tenant object that an event is about. Pods and claims have labels that say so. Anything else is matched by
 * name, and the longest release name wins.
 */
function parentFinder(
  parts: Evidence,
  objects: readonly LiveObject[],
): (kind: string, name: string) => ObjectName | undefined {
  const labelled = new Map([
    ...parts.pods.map((pod) => [`Pod/${pod.metadata.name}`, parentOf(pod)] as const),
    ...parts.workloads.map(
      (workload) => [workload.metadata.name.replace(/^pvc-/, "PersistentVolumeClaim/"), parentOf(workload)] as const,
    ),
  ]);
  const releases = objects
    .map(identityOf)
    .map((parent) => ({
      parent,
      release: `${findKind(parent.kind)?.prefix ?? `${parent.kind.toLowerCase()}-`}${parent.name}`,
    }))
    .sort((a, b) => b.release.length - a.release.length);
  return (kind, name) =>
    labelled.get(`${kind}/${name}`) ?? releases.find(({ release }) => `-${name}-`.includes(`-${release}-`))?.parent;
}
