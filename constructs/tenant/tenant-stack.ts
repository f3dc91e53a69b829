import type { Construct } from "constructs";
import { z } from "zod";
import { tenantKeyProblem } from "../../platform/protection";
import { DEFAULT_PLATFORM, type Platform, PLATFORMS } from "../../platform/releases";
import { object } from "../../platform/schema/types";
import { BOOKKEEPING } from "../../platform/stack-description";
import { Connection } from "../stack/connection";
import type { ManagedObject } from "../objects/managed-object";
import { checkProps, instance, setting } from "../props";
import { kubectlProvider } from "../stack/provider";
import { DevSpaceStack, type DevSpaceStackProps, STACK_FIELDS } from "../stack/stack";
import { stateConflicts, type StateProps, stateSchema } from "../stack/state";
import { preflightBlocks, tenantWait } from "./tenant-hooks";
import { Blocks } from "../terraform/blocks";
import { Wait } from "../stack/wait";

export interface TenantStackProps extends DevSpaceStackProps {
  /** The tenant's namespace, such as `"tenant-acme"`. */
  readonly tenant: string;
  readonly state: StateProps;
  /** @default Connection.oidc() */
  readonly connection?: Connection;
  /** The release of the cloud, which decides the kinds, fields and rules. @default "devspace" */
  readonly platform?: Platform;
}

const propsSchema = object({
  ...STACK_FIELDS,
  tenant: setting({
    forbidden: /^(?!tenant-[a-z0-9]([-a-z0-9]{0,54}[a-z0-9])?$)/,
    problem: 'is not a tenant\'s namespace; write it as the issued kubeconfig does, like "tenant-acme"',
  }),
  state: stateSchema,
  connection: instance(
    (value) => value instanceof Connection,
    "is not a Connection; pass Connection.oidc() or Connection.kubeconfig()",
  ).optional(),
  platform: z.enum(PLATFORMS).optional(),
});

/** One environment: objects in a tenant's namespace, with their own state. */
export class TenantStack extends DevSpaceStack {
  private readonly gates = new Map<ManagedObject, Wait>();

  constructor(scope: Construct, id: string, props: TenantStackProps) {
    checkProps(id, propsSchema, props);
    const { tenant, state, connection = Connection.oidc(), platform = DEFAULT_PLATFORM } = props;
    super(scope, id, { tenant, state, connection, platform }, props);
    for (const [place, message] of stateConflicts(state))
      this.report({ source: this, place: `state.${place}`, message });

    kubectlProvider(this.internals, this.tenantConnection.providerConfig);
    new Blocks(this.internals, "preflight", () => preflightBlocks(this));
    new Wait(this.internals, BOOKKEEPING.wait, () => tenantWait(this));
  }

  /** @internal The address to depend on for an object to be there, and ready if it is waited for. */
  readyAddress(object: ManagedObject): string {
    if (!object.waitForReady) return object.address;
    const gate =
      this.gates.get(object) ??
      new Wait(this.internals, `${BOOKKEEPING.wait}_${object.definition.logicalId}`, () => tenantWait(this, object));
    this.gates.set(object, gate);
    return gate.address;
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
