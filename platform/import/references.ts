import { checkAgainstCluster } from "../kinds/kubernetes-nodes";
import { subnetId } from "../kinds/virtual-private-cloud";
import { childOf, type Fields, isFields, isList, type Path, valueAt } from "../values";
import type { Adoption } from "./adoption";

/** A place in an object's props where its class takes another object in place of a name. */
export interface Reference {
  readonly path: Path;
  readonly target: Adoption;
  /** Makes it a reference to this subnet of the target. */
  readonly subnet?: string;
}

/** Only typed objects refer and are referred to. */
export function referencesOf(adoption: Adoption, all: readonly Adoption[], tenant: string): Reference[] {
  if (adoption.whyUntyped !== undefined) return [];
  const { props } = adoption;
  const ofKind = (kind: string): Adoption[] => all.filter((other) => other.kind === kind && !other.whyUntyped);
  const entriesOf = (field: string): Path[] => listAt(props, field).map((_entry, index) => [field, index]);
  // An object can stand for a whole entry that has nothing but its name.
  const placeIn = (entry: Path): Path => {
    const value = valueAt(props, entry);
    return isFields(value) && Object.keys(value).length === 1 ? entry : [...entry, "name"];
  };
  const toDisk = (entry: Path): Reference[] =>
    ofKind("VMDisk")
      .filter(({ name }) => name === valueAt(props, [...entry, "name"]))
      .map((target) => ({ path: placeIn(entry), target }));
  const toSubnet = (entry: Path): Reference[] =>
    ofKind("VirtualPrivateCloud").flatMap((target) =>
      subnetsOf(target)
        .filter((subnet) => subnetId(tenant, target.name, subnet) === valueAt(props, [...entry, "name"]))
        .map((subnet) => ({ path: placeIn(entry), target, subnet })),
    );

  switch (adoption.kind) {
    case "VMDisk":
      return toDisk(["source", "disk"]);
    case "VMInstance":
      return [...entriesOf("disks").flatMap(toDisk), ...entriesOf("networks").flatMap(toSubnet)];
    case "VirtualMachine":
      return entriesOf("subnets").flatMap(toSubnet);
    case "KubernetesNodes":
      return ofKind("Kubernetes")
        .filter((cluster) => cluster.name === props.cluster && suits(adoption, cluster))
        .map((target) => ({ path: ["cluster"], target }));
    default:
      return [];
  }
}

function listAt(props: Fields, field: string): readonly unknown[] {
  const value = childOf(props, field);
  return isList(value) ? value : [];
}

function subnetsOf({ props }: Adoption): string[] {
  return listAt(props, "subnets")
    .map((subnet) => childOf(subnet, "name"))
    .filter((name) => typeof name === "string");
}

/** A pool that is given its cluster is checked against it, and takes its version if it has none. */
function suits(pool: Adoption, cluster: Adoption): boolean {
  const manifestOf = ({ name, props }: Adoption): Fields => ({ metadata: { name }, spec: props });
  const isPlain = pool.props.version !== undefined && cluster.overrides.length === 0;
  return isPlain && checkAgainstCluster(manifestOf(pool), manifestOf(cluster)).length === 0;
}
