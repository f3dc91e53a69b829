import type { IResolvable } from "cdktf";
import type { Construct } from "constructs";
import { withoutRepeats } from "../../core/platform/check/spec";
import { checkAgainstCluster, kubernetesNodes } from "../../core/platform/kinds/kubernetes-nodes";
import { type Fields, valueAt, withValueAt } from "../../core/basics/values";
import { mark } from "../../core/basics/mark";
import type { Review } from "../objects/definition";
import { checkArguments } from "../props";
import { ExistingObject } from "../references/existing-object";
import { Application, type Existing } from "../tenant/application";
import { Kubernetes } from "./kubernetes";
import { References } from "./references";
import type { ObjectProps } from "../tenant/tenant-resource";
import type { KubernetesNodesFields } from "./fields/kubernetesnodes";

export interface KubernetesNodesProps extends ObjectProps, Omit<KubernetesNodesFields, "cluster"> {
  /** The cluster that the nodes join, or its name. Given the cluster, they take its `version` unless they set one. */
  readonly cluster: Kubernetes | Existing<Kubernetes> | string | IResolvable;
}

const VERSION = ["spec", "version"];

/** A pool of nodes apart from its cluster, named `<cluster>-<pool>`. Only the `super-admin` role may create it. */
export class KubernetesNodes extends Application {
  static {
    mark(this, "KubernetesNodes");
  }

  static readonly kind = "KubernetesNodes";
  declare readonly kind: "KubernetesNodes";

  private readonly cluster?: Kubernetes;

  constructor(scope: Construct, id: string, props: KubernetesNodesProps = { cluster: "" }) {
    checkArguments("KubernetesNodes", scope, id, props);
    const references = new References(scope, id);
    const cluster = references.name(props.cluster, "Kubernetes");
    const version =
      props.version ??
      (props.cluster instanceof ExistingObject ? props.cluster.read({ type: "version", of: "" }) : undefined);
    super(scope, id, kubernetesNodes, references.props(props, { cluster, version }));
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
