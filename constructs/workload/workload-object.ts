import type { Construct } from "constructs";
import type { Problem } from "../../platform/problem";
import type { Fields, Path } from "../../platform/values";
import { CRD, qualifiedKind } from "../../platform/workload/built-in-kinds";
import { checkLiteralSecret, checkWorkload } from "../../platform/workload/check";
import { checkAgainstStack } from "../../platform/workload/check-stack";
import { FIELD_MANAGER } from "../../platform/workload/hooks";
import { type Identity, workloadKey, workloadLogicalId } from "../../platform/workload/identity";
import { workloadHoldsData } from "../../platform/workload/protection";
import { hasReadiness } from "../../platform/workload/readiness";
import { secretPaths } from "../../platform/workload/secrets";
import { runsPods, type Stage, stageOf } from "../../platform/workload/stages";
import { withSecretsLeftInFile } from "../manifests/file-secrets";
import { freeId, type ManifestSource } from "../manifests/manifest-sources";
import { type DeployProps, ManagedObject, type Review } from "../objects/managed-object";
import { chartNamespaceAddresses } from "./chart-namespaces";
import { VERSIONS_MIGRATED } from "./version-changes";
import type { WorkloadStack } from "./workload-stack";

export interface BundleProps extends DeployProps {
  /** The namespace of objects that name none. A chart makes it if it is missing; `Manifests` does not. @default "default" */
  readonly namespace?: string;
  /** `true` takes over fields that someone else has set, where a deploy would otherwise fail and name them. @default false */
  readonly forceConflicts?: boolean;
}

/** The objects of one `Manifests` or `HelmChart`. */
export interface Bundle {
  readonly scope: Construct;
  readonly props: BundleProps;
  readonly members: WorkloadObject[];
}

/** An object in a managed cluster. */
export class WorkloadObject extends ManagedObject {
  declare readonly stack: WorkloadStack;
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
    // Pods end before what they use is deleted. Elsewhere that would only wait for the collector to learn a new kind.
    this.resource.deleteCascade = runsPods(identity) ? "Foreground" : "Background";
    // The API refuses to change a Job's pods.
    if (qualifiedKind(identity) === "Job") this.resource.forceNew = true;
  }

  /** Nothing of a CRD's kind can be applied before it is served, so that wait cannot be waived. */
  get isAwaited(): boolean {
    return this.isDefinition || (this.waitForReady && hasReadiness(this.definition));
  }

  /** A key may release an object that stays in the code but has lost what protected it. */
  override declaredKeys(): string[] {
    return this.definition.holdsData ? [this.key] : [];
  }

  protected review(manifest: Fields): Review {
    const { definition, stack, source } = this;
    const problems: Problem[] = [
      ...checkWorkload(definition, manifest),
      ...checkAgainstStack(definition, manifest, stack),
    ];
    const secrets = this.secretFields(manifest);
    if (secrets.length === 0) return { manifest, problems };
    return source.origin
      ? { manifest: withSecretsLeftInFile(stack, manifest, source.origin, secrets), problems }
      : { manifest, problems: [...problems, ...checkLiteralSecret(manifest)] };
  }

  protected secretFields(manifest: Fields): Path[] {
    return secretPaths(manifest);
  }

  protected prerequisites(): string[] {
    const needsMigration = this.isDefinition && this.stack.definitions.size > 0;
    return [
      ...(needsMigration ? [VERSIONS_MIGRATED] : []),
      ...chartNamespaceAddresses(this.stack, this.definition.namespace),
      ...this.stack.schedule.prerequisitesOf(this),
    ];
  }

  private get isDefinition(): boolean {
    return qualifiedKind(this.definition) === CRD;
  }
}
