import { errorAt, type Problem } from "../basics/problem";
import { childOf, type Fields, forEachLeaf, hasDeferred, listAt, type Path, valueAt } from "../basics/values";
import { quote } from "../basics/wording";
import { type ObjectType, qualifiedKind } from "../kubernetes/built-in-kinds";
import { runsPods } from "./stages";

function podSpecPath(type: ObjectType): Path | undefined {
  if (!runsPods(type)) return undefined;
  if (type.kind === "Pod") return ["spec"];
  return [...(type.kind === "CronJob" ? ["spec", "jobTemplate"] : []), "spec", "template", "spec"];
}

export function listContainers(type: ObjectType, manifest: Fields): readonly unknown[] {
  const pod = podSpecPath(type);
  return pod ? ["initContainers", "containers"].flatMap((list) => listAt(manifest, [...pod, list])) : [];
}

/** Each list that server-side apply merges by key, with the field that is the key. */
function keyedLists(type: ObjectType, manifest: Fields): [Path, string][] {
  if (qualifiedKind(type) === "Service") return [[["spec", "ports"], "port"]];
  const pod = podSpecPath(type);
  if (!pod) return [];
  const within = (parent: Path, keys: Record<string, string>): [Path, string][] =>
    Object.entries(keys).map(([list, key]) => [[...parent, list], key]);
  const containers = ["containers", "initContainers"].flatMap((list) =>
    listAt(manifest, [...pod, list]).map((_container, index) => [...pod, list, index]),
  );
  return [
    ...within(pod, {
      containers: "name",
      initContainers: "name",
      volumes: "name",
      imagePullSecrets: "name",
      hostAliases: "ip",
    }),
    ...containers.flatMap((path) => within(path, { env: "name", ports: "containerPort", volumeMounts: "mountPath" })),
  ];
}

/** Helm 3 and `kubectl apply` let some of these pass, but server-side apply refuses them all. */
export function checkRepeatedItems(type: ObjectType, manifest: Fields): Problem[] {
  return keyedLists(type, manifest).flatMap(([list, key]) => {
    const seen = new Set<string>();
    return listAt(manifest, list).flatMap((item, index) => {
      const identity = [childOf(item, key), childOf(item, "protocol") ?? "TCP"];
      if (identity[0] === undefined || hasDeferred(identity)) return [];
      const isRepeated = seen.has(identity.join());
      seen.add(identity.join());
      const message = `${quote(identity[0])} is in the list twice, which the API refuses; keep one`;
      return isRepeated ? [errorAt([...list, index, key], message)] : [];
    });
  });
}

/** A Secret or a ConfigMap that a pod cannot start without. */
export interface Mount {
  readonly kind: "Secret" | "ConfigMap";
  readonly name: string;
}

const REFERENCE = /^(secret|configMap)(Ref|KeyRef)?\.(name|secretName)$/;

export function mountsOf(type: ObjectType, manifest: Fields): Mount[] {
  const path = podSpecPath(type);
  const pod = path && valueAt(manifest, path);
  const mounts: Mount[] = [];
  forEachLeaf(pod, (name, place) => {
    const [, source] = REFERENCE.exec(place.slice(-2).join(".")) ?? [];
    if (source === undefined || typeof name !== "string") return;
    const isOptional = valueAt(pod, [...place.slice(0, -1), "optional"]) === true;
    if (!isOptional) mounts.push({ kind: source === "secret" ? "Secret" : "ConfigMap", name });
  });
  return mounts;
}
