import type { Construct } from "constructs";
import { kubernetes } from "../../core/platform/kinds/kubernetes";
import type { Endpoint } from "../../core/platform/outputs/outputs";
import { mark } from "../../core/basics/mark";
import { Application } from "../tenant/application";
import type { ObjectProps } from "../tenant/tenant-resource";
import type { KubernetesFields, KubernetesNodeGroup } from "./fields/kubernetes";

export type KubernetesProps = ObjectProps & KubernetesFields;

/** A managed Kubernetes cluster, which a `WorkloadStack` deploys to. It is protected. */
export class Kubernetes extends Application {
  static {
    mark(this, "Kubernetes");
  }

  static readonly kind = "Kubernetes";
  declare readonly kind: "Kubernetes";

  constructor(scope: Construct, id: string, props: KubernetesProps = {}) {
    super(scope, id, kubernetes, props);
  }

  /** The API server. */
  get endpoint(): Endpoint {
    return this.service("primary");
  }

  /** The name of the Secret that has a cluster admin's kubeconfig under `admin.conf`. */
  get kubeconfigSecret(): string {
    return this.secretName("credentials");
  }

  /** Adds a group of nodes, as an entry of `nodeGroups` would. */
  addNodeGroup(name: string, group: KubernetesNodeGroup = {}): void {
    this.addEntry("nodeGroups", name, group);
  }
}
