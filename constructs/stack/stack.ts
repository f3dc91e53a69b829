import { provider } from "@cdktf/provider-null";
import { TerraformStack } from "cdktf";
import { Construct, type IConstruct } from "constructs";
import { ExternalProvider } from "../../.gen/providers/external/provider";
import type { Platform } from "../../core/platform/releases";
import {
  type ConnectionDescription,
  type StackDescription,
  type StateDescription,
  withDescription,
} from "../../core/contract/stack-description";
import { secondsOf } from "../../core/basics/time";
import { UserError } from "../../core/basics/user-error";
import { type Fields, mergeFields, valueAt, withValueAt } from "../../core/basics/values";
import { MANIFEST_TYPE, stateKey } from "../../core/contract/addresses";
import type { BindingDescription } from "../../core/contract/bindings";
import { mark } from "../../core/basics/mark";
import { shortHash } from "../../core/basics/hash";
import { MOST_OBJECTS } from "../../core/contract/stack-settings";
import type { Owner } from "../../core/contract/owner";
import type { Referent } from "../../core/contract/reference-hooks";
import { appFindings, isInSameTenant } from "./app-checks";
import { addBackend } from "./backend";
import { describeConnection } from "./connection-description";
import { closeDirectory } from "./directory";
import { acknowledge, type Finding, reportWarnings, throwIfErrors } from "../findings";
import { labelProblems } from "./labels";
import { guardBlocks } from "./guard";
import { sortValues } from "./guard-values";
import { canForget, describeOwnership, findKeyProblems, forgetBlocks } from "./ownership";
import { currentProject } from "./project";
import { TenantConnection } from "./provider";
import { withProviderLock } from "./provider-versions";
import { describeReferents } from "./referents";
import { redirectToSandbox } from "./sandbox-redirect";
import { withSecretWrites } from "./secret-writes";
import { Blocks } from "../terraform/blocks";
import { capture } from "../terraform/tokens";
import type { DeclaredObject, Exemptions, Home } from "./declared";
import { appStateOf } from "../app-state";

export interface DevSpaceStackProps {
  /** `false` lets a deploy or `cdktf destroy` delete anything, for a throwaway environment. @default true */
  readonly protect?: boolean;
  /** What may be destroyed now that it has left the code: `"Kafka/old-events"`, `"Postgres/app-db/databases/legacy"`. @default [] */
  readonly allowDestroy?: readonly string[];
  /** Objects to take over from another stack or from the dashboard, whatever the code changes in them: `"Postgres/legacy"`. @default [] */
  readonly adopt?: readonly string[];
  /** Objects that have left the code and must keep running, such as those that move to another stack: `"Postgres/orders"`. @default [] */
  readonly forget?: readonly string[];
  /** The project's former name, for the first deploy after you rename it. The refused plan gives the value. @default none */
  readonly previousProject?: string;
  /** Labels for every object of the stack. An object's own label of the same key wins. @default {} */
  readonly labels?: Readonly<Record<string, string>>;
  /** How long a deploy waits for the objects to be ready: `"90s"`, `"45m"`, `"2h"`. @default "20m" */
  readonly readyTimeout?: string;
  /** A version constraint for alekc/kubectl, within version 2. @default "2.1.3", the one tested */
  readonly providerVersion?: string;
}

const MANIFEST_BLOCKS = ["resource", MANIFEST_TYPE];

/** The base of `TenantStack` and `WorkloadStack`: state, the connection to the tenant, protection and checks. */
export abstract class DevSpaceStack extends TerraformStack {
  static {
    mark(this, "DevSpaceStack");
  }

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
  readonly adopt: readonly string[];
  readonly forget: readonly string[];
  /** @internal With any tokens made visible by `capture`. */
  readonly labels: Fields;

  /** @internal What the stack's objects name as their owner. */
  readonly owner: Owner;
  /** @internal */
  readonly projectId?: string;
  /** @internal */
  readonly previousProject?: string;
  /**
   * @internal The scope of the constructs that the stack adds for itself, so that their ids cannot clash with a user's.
   */
  readonly internals = new Construct(this, "cdktf-devspace");
  /** @internal */
  readonly objects: DeclaredObject[] = [];
  /** @internal What the stack refers to or binds. */
  readonly referents = new Set<Referent>();
  /** @internal */
  abstract readonly policies: Exemptions;
  /** @internal */
  readonly readyTimeoutSeconds: number;
  /** @internal */
  readonly tenantConnection: TenantConnection;
  /** @internal */
  readonly connection: ConnectionDescription;
  /** @internal */
  readonly state: StateDescription;
  /** @internal */
  readonly appState = appStateOf(this);
  /** @internal The checks that need the finished app, such as whether something that was read earlier has changed since. */
  readonly rechecks: (() => Finding | readonly Finding[] | undefined)[] = [];
  /** @internal Where the stack copies credentials of the tenant into its cluster. */
  readonly bindings: BindingDescription[] = [];
  private readonly reported: Finding[] = [];
  private isPrepared = false;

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
    this.readyTimeoutSeconds = secondsOf(readyTimeout);

    const key = home.state.key ?? stateKey(home.tenant, id);
    const project = currentProject();
    this.owner = { project: project.name, stack: id, state: `${home.state.bucket}/${key}` };
    this.projectId = project.id;
    this.previousProject = props.previousProject;
    this.adopt = [...new Set(props.adopt)];
    this.forget = [...new Set(props.forget)];
    this.labels = capture(props.labels ?? {}) as Fields;
    for (const [place, message] of labelProblems(this.labels)) this.report({ source: this, place, message });

    const { connection, state } = redirectToSandbox(
      { connection: home.connection.options, state: { ...home.state, key } },
      home.tenant,
    );
    this.connection = describeConnection(connection, home.tenant, (warningId, message) =>
      this.report({ source: this, place: "connection", message, warningId }),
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
    new Blocks(this.internals, "forget", () => forgetBlocks(this));
    if (providerVersion) this.addOverride("terraform.required_providers.kubectl.version", providerVersion);
    this.synthesizer = withProviderLock(this);
    this.appState.stacks.push(this);
  }

  /** Accepts the warnings with these ids for everything in the stack. */
  acknowledge(...ids: string[]): void {
    acknowledge(this, ids);
  }

  /** Exempts the stack and all its objects from the policy with this id. The review shows the reason. */
  exempt(id: string, reason: string): void {
    this.policies.exempt(this, id, reason);
  }

  /** @internal Reports a problem that belongs to no single object. */
  report(finding: Finding): void {
    this.reported.push(finding);
  }

  /** @internal The findings reported for this construct or its descendants. */
  reportedIn(scope: IConstruct): Finding[] {
    return this.reported.filter(({ source }) => source.node.scopes.includes(scope));
  }

  /** @internal What is wrong with the form of a key in `allowDestroy`, if anything. */
  abstract keyProblem(key: string): string | undefined;

  /** @internal Whether a well-formed key names a whole object, and not something inside one. */
  abstract isObjectKey(key: string): boolean;

  /** @internal The addresses at which a state may hold the object of a well-formed key. */
  abstract possibleAddresses(key: string): string[];

  /** @internal The name of the step that waits for the object, if one does. */
  abstract waitName(object: DeclaredObject): string | undefined;

  /** @internal The managed cluster that the objects are in, unless they are the tenant's own. */
  abstract get clusterName(): string | undefined;

  /** `app.synth()` prepares every stack before it writes any, so the first stack reports the problems of all stacks. */
  override prepareStack(): void {
    const stacks = this.siblings;
    if (stacks[0] === this) {
      this.appState.reading.forget();
      const findings = [...stacks.flatMap((stack) => stack.findings()), ...appFindings(stacks)];
      throwIfErrors(findings);
      reportWarnings(this, findings);
    }
    super.prepareStack();
    this.isPrepared = true;
    closeDirectory(this);
  }

  override toTerraform(): Fields {
    // Aspects have run since `prepareStack`, and may have changed a Lazy value. `Testing.synth` skips `prepareStack`.
    if (this.isPrepared) this.appState.reading.forgetTokens();
    else this.appState.reading.forget();
    throwIfErrors([...this.findings(), ...appFindings([this])]);
    if (!this.isPrepared) super.prepareStack();
    this.isPrepared = false;
    const config = super.toTerraform() as Fields;
    const blocks = { ...(valueAt(config, MANIFEST_BLOCKS) as Record<string, Fields> | undefined) };
    for (const object of this.objects) object.complete(blocks);
    return this.withGuard(this.objects.length > 0 ? (withValueAt(config, MANIFEST_BLOCKS, blocks) as Fields) : config);
  }

  override toHclTerraform(): never {
    throw new UserError(
      `[${this.node.path}] cannot be synthesized as HCL, where cdktf changes the text of manifests; leave out --hcl`,
    );
  }

  /**
   * @internal No-ops that CDK Terrain's functions call on their stack, and that cdktf's stack lacks. CDK Terrain uses
   * them to check calls against a Terraform version. Here Terraform does that when it plans.
   */
  readonly _recordFunctionUsage = (): void => undefined;
  /** @internal */
  readonly _recordProviderFunctionUsage = (): void => undefined;

  /** @internal The app's stacks of this library, this one included. */
  get siblings(): DevSpaceStack[] {
    return this.appState.stacks.filter((stack) => stack instanceof DevSpaceStack);
  }

  private findings(): Finding[] {
    if (this.objects.length > MOST_OBJECTS) {
      const message = `the stack has ${this.objects.length} objects, and the limit is ${MOST_OBJECTS}; move some to another stack`;
      return [{ source: this, place: "objects", message }];
    }
    return [
      ...this.reported,
      ...this.rechecks.flatMap((recheck) => recheck() ?? []),
      ...this.objects.flatMap((object) => object.rendered.findings),
      ...findKeyProblems(this),
    ];
  }

  /** The guard comes last, since what it can be given depends on all other blocks. */
  private withGuard(config: Fields): Fields {
    const values = sortValues(this.objects, config);
    throwIfErrors(values.findings);
    const described = this.describe();
    const codeHash = shortHash(
      JSON.stringify([described, valueAt(config, MANIFEST_BLOCKS), config.moved, config.removed]),
    );
    const description = { ...described, codeHash };
    const guarded = mergeFields(config, guardBlocks(description, this.tenantConnection, values));
    return withDescription(withSecretWrites(guarded, this.objects, values, this.tenantConnection.caData), description);
  }

  /** @internal */
  protected describe(): Omit<StackDescription, "codeHash"> {
    const { tenant, clusterName: cluster, platform, protect, allowDestroy, connection, state } = this;
    return {
      ...{ name: this.node.id, position: this.siblings.indexOf(this), tenant, cluster, platform, connection, state },
      ...{ protect, allowDestroy, ownership: describeOwnership(this), canForget: canForget(this) },
      projectDirectory: process.cwd(),
      ...{ readyTimeoutSeconds: this.readyTimeoutSeconds, definitions: [], hookedReleases: [] },
      bindings: this.siblings.flatMap((other) =>
        cluster === undefined && isInSameTenant(other, this) ? other.bindings : [],
      ),
      objects: this.objects.map((object) => object.describe()),
      referents: describeReferents(this),
    };
  }
}
