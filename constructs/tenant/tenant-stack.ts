import type { Construct } from "constructs";
import { z } from "zod";
import type { Fields } from "../../core/basics/values";
import { tenantKeyProblem } from "../../core/contract/key-problems";
import { TENANT_RULE } from "../../core/contract/stack-settings";
import { DEFAULT_PLATFORM, type Platform, PLATFORMS } from "../../core/platform/releases";
import { object } from "../../core/platform/schema/types";
import { mark } from "../../core/basics/mark";
import { Connection } from "../stack/connection";
import type { ManagedObject } from "../objects/managed-object";
import { Policies, policiesSchema } from "../policies/policies";
import type { Policy } from "../policies/policy";
import { checkProps, instance, setting } from "../props";
import { kubectlProvider } from "../stack/provider";
import { DevSpaceStack, type DevSpaceStackProps, STACK_FIELDS } from "../stack/stack";
import { stateConflicts, type StateProps, stateSchema } from "../stack/state";
import { deletionBlocks, withDeleteProvisioners } from "./deletions";
import { preflightBlocks } from "./tenant-hooks";
import { gateAddress, waitBlocks } from "./tenant-waits";
import { Blocks } from "../terraform/blocks";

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
  readonly policies: Policies;

  private readonly gates = new Set<ManagedObject>();

  constructor(scope: Construct, id: string, props: TenantStackProps) {
    checkProps(id, propsSchema, props);
    const { tenant, state, connection = Connection.oidc(), platform = DEFAULT_PLATFORM } = props;
    super(scope, id, { tenant, state, connection, platform }, props);
    for (const [place, message] of stateConflicts(state))
      this.report({ source: this, place: `state.${place}`, message });

    kubectlProvider(this.internals, this.tenantConnection.providerConfig);
    new Blocks(this.internals, "preflight", () => preflightBlocks(this));
    new Blocks(this.internals, "deletions", () => deletionBlocks(this));
    new Blocks(this.internals, "waits", () => waitBlocks(this, this.gates));

    this.policies = new Policies(this, [...(props.policies ?? [])]);
    this.rechecks.push(() => this.policies.findings());
    new Blocks(this.internals, "exemptions", () => this.policies.blocks());
  }

  /** Exempts the stack and all its objects from the policy with this id. The review shows the reason. */
  exempt(id: string, reason: string): void {
    this.policies.exempt(this, id, reason);
  }

  override toTerraform(): Fields {
    return withDeleteProvisioners(super.toTerraform(), this);
  }

  /** @internal The address to depend on so that an object exists, and is ready unless `waitForReady` is false. */
  readyAddress(object: ManagedObject): string {
    if (!object.waitForReady) return object.address;
    this.gates.add(object);
    return gateAddress(object);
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
