import { posix } from "node:path";
import type { Construct } from "constructs";
import { z } from "zod";
import { object } from "../../core/platform/schema/types";
import type { Definition } from "../../core/kubernetes/definition";
import { workloadKeyProblem } from "../../core/contract/key-problems";
import { VERSION } from "../../core/kubernetes/versions";
import type { StackDescription } from "../../core/contract/stack-description";
import { stateKey } from "../../core/contract/addresses";
import { mark } from "../../core/basics/mark";
import { Kubernetes } from "../kinds/kubernetes";
import { Policies, policiesSchema, type PolicySubject } from "../policies/enforcement";
import type { WorkloadPolicy, WorkloadPolicyObject, WorkloadPolicyStack } from "../policies/policy";
import { checkProps, instance, setting } from "../props";
import { ExistingObject } from "../references/existing-object";
import type { Secret } from "../secret";
import { kubectlProvider } from "../stack/provider";
import { DevSpaceStack, type DevSpaceStackProps } from "../stack/stack";
import { STACK_FIELDS } from "../stack/stack-fields";
import type { Exemptions, Home } from "../stack/declared";
import { stateSchema } from "../stack/state";
import type { Application, Existing } from "../tenant/application";
import { Blocks } from "../terraform/blocks";
import { Binding, type BindingProps } from "./binding";
import { chartNamespaceBlocks } from "./chart-namespaces";
import { clusterBlocks, clusterProviderConfig, tenantSecret } from "./cluster-hooks";
import { Schedule } from "./schedule";
import { guessAddresses, versionBlocks } from "./version-changes";
import type { WorkloadObject } from "./workload-object";

type AnyCluster = Kubernetes | Existing<Kubernetes>;

/** A plain `WorkloadStack` has a construct as its cluster. This type also takes a stack whose cluster is a reference. */
export type AnyWorkloadStack = WorkloadStack<AnyCluster>;

export interface WorkloadStackProps<Cluster extends AnyCluster = Kubernetes> extends DevSpaceStackProps {
  /** The cluster to deploy to, or a reference to it. Its stack gives the connection and the state store, and is deployed first. */
  readonly cluster: Cluster;
  /** Where the state is kept, in the bucket of the cluster's stack. @default {} */
  readonly state?: {
    /** @default "<stack>.tfstate", in the folder of the state of the cluster's stack */
    readonly key?: string;
  };
  /** Custom kinds that are in no namespace, where the stack does not declare their CRD: `"IPPool.example.com"`. @default [] */
  readonly clusterScoped?: readonly string[];
  /** Unusual API versions that objects are being moved from, such as `"v1alpha7"`. A plan says when one is needed. @default [] */
  readonly previousVersions?: readonly string[];
  /** Your team's rules for manifests, and for the objects and hooks of charts. Those of the cluster's stack do not apply. @default [] */
  readonly policies?: readonly WorkloadPolicy[];
}

const propsSchema = object({
  ...STACK_FIELDS,
  cluster: instance(
    (value) => value instanceof Kubernetes || (value instanceof ExistingObject && value.kind === Kubernetes.kind),
    "is not a cluster; pass the Kubernetes construct itself, or Kubernetes.existing(stack, name)",
  ),
  policies: policiesSchema.optional(),
  state: object({ key: stateSchema.shape.key }).optional(),
  clusterScoped: z
    .array(
      setting({
        forbidden: /^(?![A-Za-z][-A-Za-z0-9]*(\.[-a-z0-9]+){2,}$)/,
        problem: 'is not a kind with its group; write it like "IPPool.example.com"',
      }),
    )
    .optional(),
  previousVersions: z
    .array(
      setting({
        forbidden: new RegExp(`^(?!${VERSION.source})`),
        problem: 'is not a version; write it like "v1alpha7"',
      }),
    )
    .optional(),
});

/** Objects inside a managed `Kubernetes` cluster, with a state of their own. */
export class WorkloadStack<Cluster extends AnyCluster = Kubernetes> extends DevSpaceStack {
  static {
    mark(this, "WorkloadStack");
  }

  /** @internal Without this, `instanceof` would narrow to a stack whose cluster is `any`. */
  declare static [Symbol.hasInstance]: (value: unknown) => value is AnyWorkloadStack;

  readonly cluster: Cluster;
  /** @internal */
  declare readonly objects: WorkloadObject[];
  /** @internal The declared CRDs by the qualified kind of their objects. */
  readonly definitions = new Map<string, Definition>();
  /** @internal The namespaces that the stack declares. */
  readonly namespaces = new Set<string>();
  /** @internal */
  readonly chartNamespaces = new Set<string>();
  /** @internal */
  readonly clusterScoped: readonly string[];
  /** @internal */
  readonly previousVersions: readonly string[];
  /** @internal */
  readonly schedule: Schedule;
  /** @internal */
  readonly policies: Exemptions;
  /** @internal The hooks of the stack's charts, for policies. */
  readonly hookSubjects: PolicySubject<WorkloadPolicyObject>[] = [];

  constructor(scope: Construct, id: string, props: WorkloadStackProps<Cluster>) {
    checkProps(id, propsSchema, props);
    super(scope, id, homeOf(id, props), props);
    this.cluster = props.cluster;
    this.clusterScoped = props.clusterScoped ?? [];
    this.previousVersions = props.previousVersions ?? [];
    this.schedule = new Schedule(this, this.objects);
    this.policies = new Policies(
      this,
      props.policies ?? [],
      () => [...this.objects.map((object) => object.toPolicySubject()), ...this.hookSubjects],
      (name, objects): WorkloadPolicyStack => ({ name, objects }),
    );
    this.addDependency(props.cluster.stack);

    kubectlProvider(this.internals, clusterProviderConfig(this));
    new Blocks(this.internals, "cluster", () => clusterBlocks(this));
    new Blocks(this.internals, "namespaces", () => chartNamespaceBlocks(this));
    new Blocks(this.internals, "versions", () => versionBlocks(this));
  }

  /**
   * Puts a service's connection details into a Secret of the cluster: `host`, `port`, `user`, `password` and `uri`, as
   * far as its kind has them. The service's stack is deployed first.
   */
  bind(service: Application | ExistingObject, props: BindingProps): Binding {
    return new Binding(this, service, props);
  }

  /**
   * One value of a Secret in the tenant, such as a generated password, read at plan time. Pods cannot mount the
   * tenant's Secrets, so put it in one of the cluster's: `tenantSecret(db.credentialsSecret, "appuser")`.
   */
  tenantSecret(name: string, key: string): Secret {
    return tenantSecret(this, name, key);
  }

  /** @internal */
  keyProblem(key: string): string | undefined {
    return workloadKeyProblem(key);
  }

  /** @internal */
  isObjectKey(): boolean {
    return true;
  }

  /** @internal */
  possibleAddresses(key: string): string[] {
    return guessAddresses(this, key);
  }

  /** @internal */
  waitName(object: WorkloadObject): string | undefined {
    return this.schedule.waitName(object);
  }

  /** @internal */
  protected override describe(): Omit<StackDescription, "codeHash"> {
    const { definitions, schedule } = this;
    return { ...super.describe(), definitions: [...definitions.values()], hookedReleases: schedule.hookedReleases };
  }

  /** @internal */
  get clusterName(): string {
    return this.cluster.name;
  }
}

function homeOf(id: string, { cluster, state }: WorkloadStackProps<AnyCluster>): Home {
  const { home } = cluster.stack;
  // Keep the state in the same folder, since rights to a bucket are often granted by folder.
  const beside = home.state.key && posix.normalize(stateKey(posix.dirname(home.state.key), id));
  return { ...home, state: { ...home.state, key: state?.key ?? beside } };
}
