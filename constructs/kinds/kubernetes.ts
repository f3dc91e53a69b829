import type { Construct } from "constructs";
import { kubernetes } from "../../platform/kinds/kubernetes";
import type { Endpoint } from "../../platform/outputs";
import { Application, type PropsOf } from "../tenant/application";

export type KubernetesProps = PropsOf<typeof kubernetes>;

/** A managed Kubernetes cluster, which a `WorkloadStack` deploys to. It is protected. */
export class Kubernetes extends Application {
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
}
