import type { Construct } from "constructs";
import { foundationdb } from "../../core/platform/kinds/foundationdb";
import { mark } from "../../core/basics/mark";
import { Application } from "../tenant/application";
import type { ObjectProps } from "../tenant/tenant-resource";
import type { FoundationDBFields } from "./fields/foundationdb";

export type FoundationDBProps = ObjectProps & FoundationDBFields;

/** A FoundationDB cluster. It is protected. */
export class FoundationDB extends Application {
  static {
    mark(this, "FoundationDB");
  }

  static readonly kind = "FoundationDB";
  declare readonly kind: "FoundationDB";

  constructor(scope: Construct, id: string, props: FoundationDBProps = {}) {
    super(scope, id, foundationdb, props);
  }
}
