import type { Construct } from "constructs";
import { tcpBalancer } from "../../core/platform/kinds/tcp-balancer";
import type { Endpoint } from "../../core/platform/outputs/outputs";
import { mark } from "../../core/basics/mark";
import { Application } from "../tenant/application";
import type { ObjectProps } from "../tenant/tenant-resource";
import type { TCPBalancerFields } from "./fields/tcpbalancer";

export type TCPBalancerProps = ObjectProps & TCPBalancerFields;

/** An HAProxy for ports 80 and 443. */
export class TCPBalancer extends Application {
  static {
    mark(this, "TCPBalancer");
  }

  static readonly kind = "TCPBalancer";
  declare readonly kind: "TCPBalancer";

  constructor(scope: Construct, id: string, props: TCPBalancerProps = {}) {
    super(scope, id, tcpBalancer, props);
  }

  /** Port 80. */
  get endpoint(): Endpoint {
    return this.service("primary");
  }

  /** Port 443. */
  get httpsEndpoint(): Endpoint {
    return this.service("https");
  }
}
