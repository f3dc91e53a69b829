import type { Construct } from "constructs";
import { z } from "zod";
import { BOOKKEEPING, MANIFEST_TYPE, tenantLogicalId, waitName } from "../../core/contract/addresses";
import { parseObjectKey } from "../../core/contract/keys";
import { tenantKeyProblem } from "../../core/contract/key-problems";
import { TENANT_RULE } from "../../core/contract/stack-settings";
import { DEFAULT_PLATFORM, type Platform, PLATFORMS } from "../../core/platform/releases";
import { object } from "../../core/platform/schema/types";
import { mark } from "../../core/basics/mark";
import { Connection } from "../stack/connection";
import type { DeclaredObject, Exemptions } from "../stack/declared";
import { Policies, policiesSchema } from "../policies/enforcement";
import type { Policy } from "../policies/policy";
import { tenantStackView, tenantSubject } from "../policies/tenant-view";
import { checkProps, instance, setting } from "../props";
import { kubectlProvider } from "../stack/provider";
import { DevSpaceStack, type DevSpaceStackProps } from "../stack/stack";
import { STACK_FIELDS } from "../stack/stack-fields";
import { stateConflicts, type StateProps, stateSchema } from "../stack/state";

export interface TenantStackProps extends DevSpaceStackProps {
  /** The tenant's namespace, such as `"tenant-acme"`. */
  readonly tenant: string;
  readonly state: StateProps;
  /** @default Connection.oidc() */
  readonly connection?: Connection;
  /** The release of the cloud, which decides the kinds, fields and rules. @default "devspace" */
  readonly platform?: Platform;
  /** Your team's rules, against which synth checks the stack's objects. @default [] */
  readonly policies?: readonly Policy[];
}

const propsSchema = object({
  ...STACK_FIELDS,
  tenant: setting(TENANT_RULE),
  state: stateSchema,
  connection: instance(
    (value) => value instanceof Connection,
    "is not a Connection; pass Connection.oidc() or Connection.kubeconfig()",
  ).optional(),
  platform: z.enum(PLATFORMS).optional(),
  policies: policiesSchema.optional(),
});

/** One environment: objects in a tenant's namespace, with their own state. */
export class TenantStack extends DevSpaceStack {
  static {
    mark(this, "TenantStack");
  }

  /** @internal */
  readonly policies: Exemptions;

  /** The objects that others depend on. Each has a wait of its own. */
  private readonly prerequisites = new Set<DeclaredObject>();

  constructor(scope: Construct, id: string, props: TenantStackProps) {
    checkProps(id, propsSchema, props);
    const { tenant, state, connection = Connection.oidc(), platform = DEFAULT_PLATFORM } = props;
    super(scope, id, { tenant, state, connection, platform }, props);
    for (const [place, message] of stateConflicts(state))
      this.report({ source: this, place: `state.${place}`, message });

    kubectlProvider(this.internals, this.tenantConnection.providerConfig);
    this.policies = new Policies(this, props.policies ?? [], () => this.objects.map(tenantSubject), tenantStackView);
  }

  /** @internal The address to depend on so that an object exists, and is ready unless `waitForReady` is false. */
  readyAddress(object: DeclaredObject): string {
    this.prerequisites.add(object);
    const wait = this.waitName(object);
    return wait === undefined ? object.address : `data.external.${wait}`;
  }

  /** @internal */
  waitName(object: DeclaredObject): string | undefined {
    if (!object.waitForReady) return undefined;
    return this.prerequisites.has(object) ? waitName(object.definition.logicalId) : BOOKKEEPING.ready;
  }

  /** @internal */
  possibleAddresses(key: string): string[] {
    const { kind, name } = parseObjectKey(key);
    return [`${MANIFEST_TYPE}.${tenantLogicalId(kind, name)}`];
  }

  /** @internal */
  keyProblem(key: string): string | undefined {
    return tenantKeyProblem(key);
  }

  /** @internal */
  isObjectKey(key: string): boolean {
    return key.split("/").length === 2;
  }

  /** @internal */
  get clusterName(): undefined {
    return undefined;
  }
}
