import type { Construct } from "constructs";
import { externalDns } from "../../core/platform/kinds/external-dns";
import { mark } from "../../core/basics/mark";
import { Application } from "../tenant/application";
import type { ObjectProps } from "../tenant/tenant-resource";
import type { ExternalDNSFields } from "./fields/externaldns";

export type ExternalDNSProps = ObjectProps & ExternalDNSFields & Required<Pick<ExternalDNSFields, "provider">>;

/**
 * Writes DNS records at your provider for the hosts of the tenant's Ingresses and Services. It is protected. The
 * cloud's operator must have switched the kind on, and only the `super-admin` role may create it.
 */
export class ExternalDNS extends Application {
  static {
    mark(this, "ExternalDNS");
  }

  static readonly kind = "ExternalDNS";
  declare readonly kind: "ExternalDNS";

  constructor(scope: Construct, id: string, props: ExternalDNSProps) {
    super(scope, id, externalDns, props);
  }
}
