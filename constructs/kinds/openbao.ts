import type { Construct } from "constructs";
import { openbao } from "../../platform/kinds/openbao";
import type { Endpoint } from "../../platform/outputs";
import { Application, type PropsOf } from "../tenant/application";

export type OpenBAOProps = PropsOf<typeof openbao>;

/** An OpenBao secret store, which starts uninitialised. The object and its storage engine are protected. */
export class OpenBAO extends Application {
  constructor(scope: Construct, id: string, props: OpenBAOProps = {}) {
    super(scope, id, openbao, props);
  }

  /** The API, in plain HTTP. */
  get endpoint(): Endpoint {
    return this.service("primary");
  }
}
