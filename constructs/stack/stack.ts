import { provider } from "@cdktf/provider-null";
import { TerraformStack } from "cdktf";
import { Construct, type IConstruct } from "constructs";
import { z } from "zod";
import { ExternalProvider } from "../../.gen/providers/external/provider";
import type { Platform } from "../../platform/releases";
import type { ConnectionDescription, StackDescription, StateDescription } from "../../platform/stack-description";
import { UserError } from "../../platform/user-error";
import { type Fields, valueAt, withValueAt } from "../../platform/values";
import { appFindings } from "./app-checks";
import { addBackend } from "./backend";
import type { Connection } from "./connection";
import { describeConnection } from "./connection-description";
import { acknowledge, type Finding, reportWarnings, throwIfErrors } from "../findings";
import type { ManagedObject } from "../objects/managed-object";
import { setting } from "../props";
import { guardBlocks, releaseFindings } from "./protection";
import { TenantConnection } from "./provider";
import { redirectToSandbox } from "./sandbox-redirect";
import type { StateProps } from "./state";
import { Blocks } from "../terraform/blocks";

export interface DevSpaceStackProps {
  /** `false` lets a deploy or `cdktf destroy` delete anything, for a throwaway environment. @default true */
  readonly protect?: boolean;
  /** What may be destroyed now that it has left the code: `"Kafka/old-events"`, `"Postgres/app-db/databases/legacy"`. */
  readonly allowDestroy?: readonly string[];
  /** How long a deploy waits for the objects to be ready: `"90s"`, `"45m"`, `"2h"`. @default "20m" */
  readonly readyTimeout?: string;
  /** A version constraint for alekc/kubectl. @default "2.1.3", the one tested */
  readonly providerVersion?: string;
}

export const STACK_FIELDS = {
  protect: z.boolean().optional(),
  allowDestroy: z.array(setting()).optional(),
  readyTimeout: setting({
    forbidden: /^(?![1-9]\d{0,5}[smh]$)/,
    problem: 'is not a duration; write it like "90s", "45m" or "2h"',
  }).optional(),
  providerVersion: setting({
    forbidden: /[^\w\s.,~<>=!-]|^\D*$/,
    problem: 'is not a version constraint; write it like "2.4.1" or "~> 2.0"',
  }).optional(),
};

/** The tenant that a stack belongs to, and the way there, as the user declared them. */
export interface Home {
  readonly tenant: string;
  readonly platform: Platform;
  readonly connection: Connection;
  readonly state: StateProps;
}

const SECONDS_PER_UNIT: Readonly<Record<string, number>> = { s: 1, m: 60, h: 3600 };

const MANIFEST_BLOCKS = ["resource", "kubectl_manifest"];

const stacksOfApp = new WeakMap<IConstruct, DevSpaceStack[]>();

/** What a tenant's stack and a workload stack share: state, the way to the tenant, protection and checks. */
export abstract class DevSpaceStack extends TerraformStack {
  /** The stack of this library that a construct is in. */
  static around(construct: IConstruct): DevSpaceStack {
    const stack = construct.node.scopes.findLast((scope) => TerraformStack.isStack(scope));
    if (stack instanceof DevSpaceStack) return stack;
    throw new UserError(
      `[${construct.node.path || "app"}] is not inside a TenantStack or a WorkloadStack; pass the stack as the first argument`,
    );
  }

  /** The tenant's namespace. */
  readonly tenant: string;
  readonly platform: Platform;
  readonly protect: boolean;
  readonly allowDestroy: readonly string[];

  /** @internal Holds what the stack adds by itself, so that none of it takes an id that a user wants. */
  readonly internals = new Construct(this, "cdktf-devspace");
  /** @internal */
  readonly objects: ManagedObject[] = [];
  /** @internal */
  readonly readyTimeoutSeconds: number;
  /** @internal */
  readonly tenantConnection: TenantConnection;
  /** @internal */
  readonly connection: ConnectionDescription;
  /** @internal */
  readonly state: StateDescription;
  private readonly reported: Finding[] = [];

  protected constructor(
    scope: Construct,
    id: string,
    /** @internal */
    readonly home: Home,
    props: DevSpaceStackProps,
  ) {
    super(scope, id);
    const { protect = true, allowDestroy = [], readyTimeout = "20m", providerVersion } = props;
    this.tenant = home.tenant;
    this.platform = home.platform;
    this.protect = protect;
    this.allowDestroy = [...new Set(allowDestroy)];
    this.readyTimeoutSeconds = parseInt(readyTimeout) * (SECONDS_PER_UNIT[readyTimeout.slice(-1)] ?? 1);

    const key = home.state.key ?? `${home.tenant}/${id}.tfstate`;
    const { connection, state } = redirectToSandbox(
      { connection: home.connection.options, state: { ...home.state, key } },
      home.tenant,
    );
    this.connection = describeConnection(connection, home.tenant, (message) =>
      this.report({ source: this, place: "connection", message, warningId: "kubeconfig-without-ca" }),
    );
    this.tenantConnection = new TenantConnection(this.internals, this.connection);
    this.state = addBackend(this.internals, state);
    if (home.state.oldTerraform && !home.state.dynamodbTable) {
      const message =
        "is not locked, so two deploys at once can corrupt it; use Terraform 1.10 or later, or set dynamodbTable";
      this.report({ source: this, place: "state", message, warningId: "unlocked-state" });
    }

    new ExternalProvider(this.internals, "external");
    new provider.NullProvider(this.internals, "null");
    new Blocks(this.internals, "protection", () => guardBlocks(this));
    if (providerVersion) this.addOverride("terraform.required_providers.kubectl.version", providerVersion);
    stacksOfApp.set(this.node.root, [...this.siblings, this]);
  }

  /** Accepts the warnings with these ids for everything in the stack. */
  acknowledge(...ids: string[]): void {
    acknowledge(this, ids);
  }

  /** @internal Adds a problem that no single object has. */
  report(finding: Finding): void {
    this.reported.push(finding);
  }

  /** @internal Those of them that a construct, or anything inside it, has. */
  reportedIn(scope: IConstruct): Finding[] {
    return this.reported.filter(({ source }) => source.node.scopes.includes(scope));
  }

  /** @internal What is wrong with the form of a key in `allowDestroy`, if anything. */
  abstract keyProblem(key: string): string | undefined;

  /** @internal Whether a well-formed key names a whole object, and not something inside one. */
  abstract isObjectKey(key: string): boolean;

  /** @internal The managed cluster that the objects are in, unless they are the tenant's own. */
  abstract get clusterName(): string | undefined;

  /** `app.synth()` prepares every stack before it writes any, so the first reports the problems of all. */
  override prepareStack(): void {
    const stacks = this.siblings;
    if (stacks[0] === this) {
      const findings = [...stacks.flatMap((stack) => stack.findings()), ...appFindings(stacks)];
      throwIfErrors(findings);
      reportWarnings(findings);
    }
    super.prepareStack();
  }

  override toTerraform(): Fields {
    // cdktf's `Testing.synth` calls only this.
    throwIfErrors([...this.findings(), ...appFindings([this])]);
    const config = super.toTerraform() as Fields;
    const described = withValueAt(config, ["//", "devspace"], this.describe()) as Fields;
    if (this.objects.length === 0) return described;
    const blocks = { ...(valueAt(config, MANIFEST_BLOCKS) as Record<string, Fields> | undefined) };
    for (const object of this.objects) object.complete(blocks);
    return withValueAt(described, MANIFEST_BLOCKS, blocks) as Fields;
  }

  override toHclTerraform(): never {
    throw new UserError(
      `[${this.node.path}] cannot be synthesized as HCL, where cdktf changes the text of manifests; leave out --hcl`,
    );
  }

  /** @internal The app's stacks of this library, this one included. */
  get siblings(): DevSpaceStack[] {
    return stacksOfApp.get(this.node.root) ?? [];
  }

  private findings(): Finding[] {
    return [...this.reported, ...this.objects.flatMap((object) => object.rendered.findings), ...releaseFindings(this)];
  }

  private describe(): StackDescription {
    const { tenant, clusterName: cluster, platform, protect, allowDestroy, connection, state } = this;
    const objects = this.objects.map((object) => object.describe());
    return { name: this.node.id, tenant, cluster, platform, protect, allowDestroy, connection, state, objects };
  }
}
