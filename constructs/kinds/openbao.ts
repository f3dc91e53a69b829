import type { Construct } from "constructs";
import { openbao } from "../../core/platform/kinds/openbao";
import type { Endpoint } from "../../core/platform/outputs/outputs";
import { mark } from "../../core/basics/mark";
import { Application } from "../tenant/application";
import type { ObjectProps } from "../tenant/tenant-resource";
import type { OpenBAOFields } from "./fields/openbao";

export type OpenBAOProps = ObjectProps & OpenBAOFields;

/** An OpenBao secret store, which starts uninitialised. The object and its storage engine are protected. */
export class OpenBAO extends Application {
  static {
    mark(this, "OpenBAO");
  }

  static readonly kind = "OpenBAO";
  declare readonly kind: "OpenBAO";

  constructor(scope: Construct, id: string, props: OpenBAOProps = {}) {
    super(scope, id, openbao, props);
  }

  /** The API, in plain HTTP. */
  get endpoint(): Endpoint {
    return this.service("primary");
  }
}
