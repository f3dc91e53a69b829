import { posix } from "node:path";
import type { Construct } from "constructs";
import { z } from "zod";
import { object } from "../../platform/schema/types";
import type { Definition } from "../../platform/workload/definition";
import { workloadKeyProblem } from "../../platform/workload/protection";
import { VERSION } from "../../platform/workload/versions";
import { Kubernetes } from "../kinds/kubernetes";
import { checkProps, instance, setting } from "../props";
import type { Secret } from "../secret";
import { kubectlProvider } from "../stack/provider";
import { DevSpaceStack, type DevSpaceStackProps, type Home, STACK_FIELDS } from "../stack/stack";
import { stateSchema } from "../stack/state";
import { Blocks } from "../terraform/blocks";
import { chartNamespaceBlocks } from "./chart-namespaces";
import { clusterBlocks, clusterProviderConfig, tenantSecret } from "./cluster-hooks";
import { Schedule } from "./schedule";
import { versionBlocks } from "./version-changes";
import type { WorkloadObject } from "./workload-object";

export interface WorkloadStackProps extends DevSpaceStackProps {
  /** The cluster to deploy to. Its stack gives the connection and the state store, and is deployed first. */
  readonly cluster: Kubernetes;
  /** @default `{ key: "<stack>.tfstate" }`, in the folder of the state of the cluster's stack */
  readonly state?: { readonly key?: string };
  /** Custom kinds that are in no namespace, where the stack does not declare their CRD: `"IPPool.example.com"`. */
  readonly clusterScoped?: readonly string[];
  /** Unusual API versions that objects are being moved from, such as `"v1alpha7"`. A plan says when one is needed. */
  readonly previousVersions?: readonly string[];
}

const propsSchema = object({
  ...STACK_FIELDS,
  cluster: instance((value) => value instanceof Kubernetes, "is not a cluster; pass the Kubernetes construct itself"),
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
export class WorkloadStack extends DevSpaceStack {
  readonly cluster: Kubernetes;
  /** @internal */
  declare readonly objects: WorkloadObject[];
  /** @internal The declared CRDs by the qualified kind of their objects. */
  readonly definitions = new Map<string, Definition>();
  /** @internal The declared ones. */
  readonly namespaces = new Set<string>();
  /** @internal */
  readonly chartNamespaces = new Set<string>();
  /** @internal */
  readonly clusterScoped: readonly string[];
  /** @internal */
  readonly previousVersions: readonly string[];
  /** @internal */
  readonly schedule: Schedule;

  constructor(scope: Construct, id: string, props: WorkloadStackProps) {
    checkProps(id, propsSchema, props);
    super(scope, id, homeOf(id, props), props);
    this.cluster = props.cluster;
    this.clusterScoped = props.clusterScoped ?? [];
    this.previousVersions = props.previousVersions ?? [];
    this.schedule = new Schedule(this);
    this.addDependency(props.cluster.stack);

    kubectlProvider(this.internals, clusterProviderConfig(this));
    new Blocks(this.internals, "cluster", () => clusterBlocks(this));
    new Blocks(this.internals, "namespaces", () => chartNamespaceBlocks(this));
    new Blocks(this.internals, "versions", () => versionBlocks(this));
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
  get clusterName(): string {
    return this.cluster.name;
  }
}

function homeOf(id: string, { cluster, state }: WorkloadStackProps): Home {
  const { home } = cluster.stack;
  // Rights to a bucket are often granted by folder.
  const beside = home.state.key && posix.join(posix.dirname(home.state.key), `${id}.tfstate`);
  return { ...home, state: { ...home.state, key: state?.key ?? beside } };
}
