import type { Construct } from "constructs";
import { foundationdb } from "../../platform/kinds/foundationdb";
import { Application, type PropsOf } from "../tenant/application";

export type FoundationDBProps = PropsOf<typeof foundationdb>;

/** A FoundationDB cluster. It is protected. */
export class FoundationDB extends Application {
  constructor(scope: Construct, id: string, props: FoundationDBProps = {}) {
    super(scope, id, foundationdb, props);
  }
}
