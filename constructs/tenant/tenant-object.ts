import type { Construct } from "constructs";
import { checkMetadata } from "../../core/platform/check/manifest";
import { object } from "../../core/platform/schema/types";
import { type Fields, isFields } from "../../core/basics/values";
import { mark } from "../../core/basics/mark";
import type { Review } from "../objects/definition";
import { checkArguments, checkProps, instance, setting } from "../props";
import { type ObjectProps, tenantDefinition, TenantResource } from "./tenant-resource";

export interface TenantObjectProps extends ObjectProps {
  /** A kind of `apps.cozystack.io`. */
  readonly kind: string;
  /** Sent unchecked. A `Secret` may stand anywhere in it. @default {} */
  readonly spec?: Readonly<Record<string, unknown>>;
}

const checkedElsewhere = instance(() => true, "").optional();

const propsSchema = object({
  kind: setting({ forbidden: /^(?![A-Z][A-Za-z0-9]*$)/, problem: 'is not a kind; write it like "Postgres"' }),
  spec: instance(isFields, "is not a map; write the kind's fields in it").optional(),
  ...{ name: checkedElsewhere, labels: checkedElsewhere, annotations: checkedElsewhere },
  ...{ dependsOn: checkedElsewhere, waitForReady: checkedElsewhere },
});

/** An object of any kind, for those that this library does not know yet. It is protected and waited for like the rest. */
export class TenantObject extends TenantResource {
  static {
    mark(this, "TenantObject");
  }

  constructor(scope: Construct, id: string, props: TenantObjectProps) {
    checkArguments("TenantObject", scope, id, props);
    checkProps(`${scope.node.path}/${id}`, propsSchema, props);
    super(scope, id, tenantDefinition(scope, id, props.kind, props, props.spec ?? {}));
  }

  protected review(manifest: Fields): Review {
    return { manifest, problems: checkMetadata(manifest.metadata, this.kind) };
  }
}
