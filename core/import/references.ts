import { PLAN } from "../platform/backups/api";
import { API_GROUP } from "../platform/devspace";
import { hasChart } from "../platform/groups";
import { checkAgainstCluster } from "../platform/kinds/kubernetes-nodes";
import { subnetId } from "../platform/kinds/virtual-private-cloud";
import { childOf, type Fields, isFields, listAt, type Path, valueAt } from "../basics/values";
import type { Adoption } from "./adoption";

/** A place in an object's props where its class takes another object in place of a name. */
export interface Reference {
  readonly path: Path;
  readonly target: Adoption;
  /** Set if the reference is to this subnet of the target. */
  readonly subnet?: string;
}

/** The references from one object to the others. A `TenantObject` can be neither end of a reference. */
export function referencesOf(adoption: Adoption, all: readonly Adoption[], tenant: string): Reference[] {
  if (adoption.whyUntyped !== undefined) return [];
  const { props } = adoption;
  const ofKind = (kind: string): Adoption[] => all.filter((other) => other.kind === kind && !other.whyUntyped);
  const entriesOf = (field: string): Path[] => listAt(props, [field]).map((_entry, index) => [field, index]);
  // If the entry has only a name, the reference replaces the whole entry.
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
  const peersIn = (direction: string, field: string): Path[] =>
    entriesOf(direction).flatMap((rule) =>
      listAt(props, [...rule, field]).map((_peer, index) => [...rule, field, index]),
    );
  const toApplication = (path: Path): Reference[] => {
    const { kind, name, apiGroup = API_GROUP } = valueAt(props, path) as Fields;
    const targets = apiGroup === API_GROUP && hasChart(String(kind)) ? ofKind(String(kind)) : [];
    return targets.filter((target) => target.name === name).map((target) => ({ path, target }));
  };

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
    case PLAN:
      return toApplication(["of"]);
    case "SecurityGroup":
      return [...entriesOf("attachments"), ...peersIn("ingress", "fromApp"), ...peersIn("egress", "toApp")].flatMap(
        toApplication,
      );
    default:
      return [];
  }
}

function subnetsOf({ props }: Adoption): string[] {
  return listAt(props, ["subnets"])
    .map((subnet) => childOf(subnet, "name"))
    .filter((name) => typeof name === "string");
}

/**
 * Whether a node pool can refer to its cluster without a change. With a reference, synth checks the pool against the
 * cluster, and a pool without a version takes the cluster's version.
 */
function suits(pool: Adoption, cluster: Adoption): boolean {
  const manifestOf = ({ name, props }: Adoption): Fields => ({ metadata: { name }, spec: props });
  const isPlain = pool.props.version !== undefined && cluster.overrides.length === 0;
  return isPlain && checkAgainstCluster(manifestOf(pool), manifestOf(cluster)).length === 0;
}
