import type { Construct } from "constructs";
import { tcpBalancer } from "../../platform/kinds/tcp-balancer";
import type { Endpoint } from "../../platform/outputs";
import { Application, type PropsOf } from "../tenant/application";

export type TCPBalancerProps = PropsOf<typeof tcpBalancer>;

/** An HAProxy for ports 80 and 443. */
export class TCPBalancer extends Application {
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
