import type { Construct } from "constructs";
import { vpn } from "../../platform/kinds/vpn";
import type { Endpoint } from "../../platform/outputs";
import { Application, type PropsOf } from "../tenant/application";

export type VPNProps = PropsOf<typeof vpn>;

/** An Outline VPN server. */
export class VPN extends Application {
  constructor(scope: Construct, id: string, props: VPNProps = {}) {
    super(scope, id, vpn, props);
  }

  /** The server, on TCP and UDP. */
  get endpoint(): Endpoint {
    return this.service("primary");
  }

  /** The name of the Secret that has each user's access URL under the user's name. */
  get credentialsSecret(): string {
    return this.secretName("credentials");
  }
}
