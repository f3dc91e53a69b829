import type { Construct } from "constructs";
import type { Problem } from "../../core/basics/problem";
import { type Fields, forEachLeaf, type Path, valueAt, withValueAt } from "../../core/basics/values";
import { CRD, qualifiedKind } from "../../core/kubernetes/built-in-kinds";
import { checkWorkload } from "../../core/workload/check";
import { checkAgainstStack } from "../../core/workload/check-stack";
import { FIELD_MANAGER } from "../../core/contract/annotations";
import type { Identity } from "../../core/workload/identity";
import { workloadLogicalId } from "../../core/contract/addresses";
import { workloadKey } from "../../core/contract/keys";
import type { ObjectDescription } from "../../core/contract/stack-description";
import { withoutControllerFields } from "../../core/workload/controller-fields";
import { workloadHoldsData } from "../../core/workload/protection";
import { hasReadiness } from "../../core/workload/readiness";
import { findScalingPaths } from "../../core/workload/scaling";
import { secretPaths } from "../../core/workload/secrets";
import { fetchedSecrets } from "../../core/secrets/plain-secrets";
import { runsPods, type Stage, stageOf } from "../../core/workload/stages";
import { mark } from "../../core/basics/mark";
import { isError } from "../findings";
import { withSecretsLeftInFile } from "../manifests/file-secrets";
import { freeId, type ManifestSource } from "../manifests/manifest-sources";
import { ManagedObject } from "../objects/managed-object";
import type { DeployProps, JudgedToken, Review } from "../objects/definition";
import type { PolicySubject } from "../policies/enforcement";
import type { WorkloadPolicyObject } from "../policies/policy";
import { workloadSubject } from "../policies/workload-view";
import { Computed, EncodedSecret } from "../terraform/expression";
import { chartNamespaceAddresses } from "./chart-namespaces";
import { isReplaced } from "./cluster-hooks";
import type { HookSteps } from "./hook-steps";
import type { ClusterStack } from "./cluster-stack";

export interface BundleProps extends DeployProps {
  /**
   * The namespace of objects that name none. A `HelmChart` creates it if it is missing; `Manifests` does not. @default
   * "default"
   */
  readonly namespace?: string;
  /** `true` takes over fields that someone else has set, where a deploy would otherwise fail and name them. @default false */
  readonly forceConflicts?: boolean;
}

/** The objects of one `Manifests` or `HelmChart`. */
export interface Bundle {
  readonly scope: Construct;
  readonly props: BundleProps;
  readonly members: WorkloadObject[];
  /** For a chart: `namespace/name`. */
  readonly release?: string;
  readonly hooks?: HookSteps;
}

/** An object in a managed cluster. */
export class WorkloadObject extends ManagedObject {
  static {
    mark(this, "WorkloadObject");
  }

  declare readonly stack: ClusterStack;
  readonly stage: Stage;

  constructor(
    readonly bundle: Bundle,
    identity: Identity,
    private readonly source: ManifestSource,
  ) {
    const { dependsOn, waitForReady, forceConflicts = false } = bundle.props;
    const { manifest, locate } = source;
    const key = workloadKey(identity);
    super(bundle.scope, freeId(bundle.scope, key.replaceAll("/", "_")), {
      ...{ ...identity, key, manifest, locate, dependsOn, waitForReady },
      logicalId: workloadLogicalId(identity),
      holdsData: workloadHoldsData(identity, manifest),
    });
    bundle.members.push(this);
    this.stage = stageOf(identity);
    if (qualifiedKind(identity) === "Namespace") this.stack.namespaces.add(identity.name);

    // Client-side apply keeps a copy of the manifest in an annotation, which a large CRD overflows.
    this.resource.serverSideApply = true;
    this.resource.fieldManager = FIELD_MANAGER;
    this.resource.forceConflicts = forceConflicts;
    // The provider's own wait taints an object that is slow, and misses a rollout that is quick.
    this.resource.waitForRollout = false;
    // Delete pods before what they use. For other kinds, Foreground would only wait for the garbage collector to learn
    // a new kind.
    this.resource.deleteCascade = runsPods(identity) ? "Foreground" : "Background";
    // The API refuses to change a Job's pods.
    if (qualifiedKind(identity) === "Job") this.resource.forceNew = true;
  }

  /**
   * Whether the deploy waits for the object. It always waits for a CRD, whose objects cannot be applied until it is
   * served.
   */
  get isAwaited(): boolean {
    return this.isDefinition || (this.waitForReady && hasReadiness(this.definition));
  }

  /** Only an object that holds data is listed, so a key may release a declared object that no longer holds data. */
  override declaredKeys(): string[] {
    return this.definition.holdsData ? [this.key] : [];
  }

  /** The object for policies, with the text of each secret that synth leaves in its file or chart. */
  toPolicySubject(): PolicySubject<WorkloadPolicyObject> {
    const { manifest, findings } = this.rendered;
    const plain = this.source.sample ?? this.source.manifest;
    let known: unknown = manifest;
    forEachLeaf(manifest, (leaf, path) => {
      if (leaf instanceof EncodedSecret) known = withValueAt(known, path, valueAt(plain, path) ?? leaf);
    });
    return { ...workloadSubject(this, this.definition, known as Fields), hasErrors: findings.some(isError) };
  }

  override judgedTokens(): JudgedToken[] {
    const { manifest } = this.rendered;
    return (qualifiedKind(this.definition) === "StatefulSet" ? findScalingPaths(manifest) : []).flatMap((path) => {
      const token = valueAt(manifest.spec, path);
      return token instanceof Computed ? [{ path, token }] : [];
    });
  }

  override describe(): ObjectDescription {
    return { ...super.describe(), release: this.bundle.release };
  }

  /** Only the plan knows whether the API can make a change in place. */
  override complete(blocks: Record<string, Fields>): void {
    super.complete(blocks);
    const name = this.resource.friendlyUniqueId;
    const replacement = this.definition.holdsData ? {} : { force_new: isReplaced(this.key) };
    // A delete must not finish until the object is gone.
    blocks[name] = { wait: true, ...replacement, ...blocks[name] };
  }

  protected override asSent(manifest: Fields): Fields {
    return withoutControllerFields(this.definition, manifest);
  }

  protected review(manifest: Fields): Review {
    const { definition, stack, source } = this;
    const problems: Problem[] = [
      ...checkWorkload(definition, manifest),
      ...checkAgainstStack(definition, manifest, stack),
    ];
    if (!source.origin) return { manifest, problems };
    return { manifest: withSecretsLeftInFile(stack, manifest, source.origin, fetchedSecrets(manifest)), problems };
  }

  protected secretFields(manifest: Fields): Path[] {
    return secretPaths(manifest);
  }

  protected prerequisites(): string[] {
    return [
      ...chartNamespaceAddresses(this.stack, this.definition.namespace),
      ...this.stack.schedule.prerequisitesOf(this),
    ];
  }

  private get isDefinition(): boolean {
    return qualifiedKind(this.definition) === CRD;
  }
}
