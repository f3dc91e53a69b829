import type { IResolvable } from "cdktf";
import type { Construct } from "constructs";
import { withoutRepeats } from "../../platform/check/spec";
import { checkAgainstCluster, kubernetesNodes } from "../../platform/kinds/kubernetes-nodes";
import { type Fields, valueAt, withValueAt } from "../../platform/values";
import type { Review } from "../objects/managed-object";
import { checkArguments } from "../props";
import { Application, type PropsOf } from "../tenant/application";
import { Kubernetes } from "./kubernetes";
import { References } from "./references";

export interface KubernetesNodesProps extends Omit<PropsOf<typeof kubernetesNodes>, "cluster"> {
  /** The cluster that the nodes join, or its name. Given the cluster, they take its `version` unless they set one. */
  readonly cluster: Kubernetes | string | IResolvable;
}

const VERSION = ["spec", "version"];

/** A pool of nodes apart from its cluster, named `<cluster>-<pool>`. Only the `super-admin` role may create it. */
export class KubernetesNodes extends Application {
  private readonly cluster?: Kubernetes;

  constructor(scope: Construct, id: string, props: KubernetesNodesProps = { cluster: "" }) {
    checkArguments("KubernetesNodes", scope, id, props);
    const references = new References(scope, id);
    super(
      scope,
      id,
      kubernetesNodes,
      references.props(props, { cluster: references.name(props.cluster, "Kubernetes") }),
    );
    if (props.cluster instanceof Kubernetes) this.cluster = props.cluster;
  }

  protected override review(written: Fields): Review {
    if (!this.cluster) return super.review(written);
    const cluster = this.cluster.rendered.manifest;
    const version = valueAt(written, VERSION) ?? valueAt(cluster, VERSION);
    const { manifest, problems } = super.review(withValueAt(written, VERSION, version) as Fields);
    return { manifest, problems: withoutRepeats([...problems, ...checkAgainstCluster(manifest, cluster)]) };
  }
}
