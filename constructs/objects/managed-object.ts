import type { ITerraformDependable } from "cdktf";
import { Construct, type IConstruct } from "constructs";
import { z } from "zod";
import { Manifest } from "../../.gen/providers/kubectl/manifest";
import type { Problem } from "../../platform/problem";
import type { ObjectDescription } from "../../platform/stack-description";
import { type Fields, formatPath, type Path, withValueAt } from "../../platform/values";
import { acknowledge, type Finding } from "../findings";
import { completeBlock, emptyResource, type ResourceBlock } from "./manifest-resource";
import { parseOverridePath } from "./override-path";
import { instance } from "../props";
import { DevSpaceStack } from "../stack/stack";
import { type Body, renderBody } from "../terraform/body";
import { unsendableIn } from "../terraform/provider-limits";
import { settle } from "../terraform/settle";
import { capture } from "../terraform/tokens";

/** An object of this library, a construct with such objects inside, or any Terraform resource or module. */
export type Dependency = IConstruct | ITerraformDependable;

export interface DeployProps {
  /** What must be deployed first. Objects of this library must also be ready first. */
  readonly dependsOn?: readonly Dependency[];
  /** `false` lets the deploy end without waiting for this to be ready. @default true */
  readonly waitForReady?: boolean;
}

/** @internal */
export const DEPLOY_FIELDS = {
  dependsOn: z
    .array(
      instance((value) => typeof value === "object" && value !== null, "is not a construct; pass the construct itself"),
    )
    .optional(),
  waitForReady: z.boolean().optional(),
};

/** What a subclass tells about its object. */
export interface ObjectDefinition extends DeployProps {
  readonly apiVersion: string;
  readonly kind: string;
  readonly name: string;
  readonly namespace?: string;
  /** Its name in messages and in `allowDestroy`. A stored format. */
  readonly key: string;
  /** The name of its `kubectl_manifest`. A stored format. */
  readonly logicalId: string;
  readonly holdsData: boolean;
  /** The whole manifest, with any tokens already made visible by `capture`. */
  readonly manifest: Fields;
  /** Names a place in the manifest as the user wrote it. */
  readonly locate?: (path: Path) => string;
}

/** A manifest with its tokens settled, as a subclass has completed and judged it. */
export interface Review {
  readonly manifest: Fields;
  readonly problems: readonly Problem[];
}

interface Rendered {
  /** As it is sent, but for the revision. */
  readonly manifest: Fields;
  readonly body: Body;
  readonly dependsOn: readonly string[];
  readonly findings: readonly Finding[];
}

/** One Kubernetes object, as one `kubectl_manifest`. */
export abstract class ManagedObject extends Construct implements ITerraformDependable {
  readonly kind: string;
  readonly name: string;
  /** How messages and `allowDestroy` name the object: `Postgres/app-db`. */
  readonly key: string;
  /** The resource itself, for Terraform's own arguments such as `lifecycle`. */
  readonly resource: Manifest;
  /** @internal */
  readonly stack: DevSpaceStack;

  private readonly overrides: [Path, unknown][] = [];
  private cached?: Rendered;

  protected constructor(
    scope: Construct,
    id: string,
    /** @internal */
    readonly definition: ObjectDefinition,
  ) {
    super(scope, id);
    this.kind = definition.kind;
    this.name = definition.name;
    this.key = definition.key;
    this.stack = DevSpaceStack.around(this);
    this.stack.objects.push(this);
    this.resource = emptyResource(this, definition.logicalId);
  }

  get fqn(): string {
    return this.resource.fqn;
  }

  /**
   * Sets a field of the spec after all checks, or with `undefined` removes it.
   * @param path `"topics[0].replicas"`, or a list of keys where one has a dot in it.
   */
  override(path: string | Path, value: unknown): void {
    this.overrides.push([["spec", ...parseOverridePath(this, path)], capture(value)]);
    this.cached = undefined;
  }

  /** Accepts the warnings with these ids for this object. */
  acknowledge(...ids: string[]): void {
    acknowledge(this, ids);
  }

  /** Completes and judges the manifest as the user wrote it. */
  protected abstract review(manifest: Fields): Review;

  /** The fields that plans must mask whatever stands in them. A `Secret` is masked anywhere. */
  protected abstract secretFields(manifest: Fields): Path[];

  /** The addresses that must be applied before the object. */
  protected abstract prerequisites(): string[];

  /** @internal The keys that `allowDestroy` must not list. */
  declaredKeys(): string[] {
    return [this.key];
  }

  /** @internal */
  get isProtected(): boolean {
    return this.stack.protect && this.definition.holdsData;
  }

  /** @internal */
  get waitForReady(): boolean {
    return this.definition.waitForReady ?? true;
  }

  /** @internal */
  get address(): string {
    return `${Manifest.tfResourceType}.${this.resource.friendlyUniqueId}`;
  }

  /** @internal */
  get rendered(): Rendered {
    return (this.cached ??= this.render());
  }

  /** @internal */
  describe(): ObjectDescription {
    const { apiVersion, kind, name, namespace, key } = this.definition;
    const { revision } = this.rendered.body;
    const known = typeof revision === "string" ? { revision } : {};
    const { address, isProtected, waitForReady } = this;
    return { address, key, apiVersion, kind, name, namespace, isProtected, waitForReady, ...known };
  }

  /** @internal Puts the object into the `kubectl_manifest` blocks that cdktf has synthesized. */
  complete(blocks: Record<string, Fields>): void {
    const { body, dependsOn } = this.rendered;
    const name = this.resource.friendlyUniqueId;
    const block: ResourceBlock = blocks[name] ?? {
      "//": { metadata: { path: this.resource.node.path, uniqueId: name } },
    };
    blocks[name] = completeBlock(block, body, dependsOn, this.isProtected);
  }

  /** The manifest as it would be sent now. Unlike `rendered`, this may be read before synth. */
  protected preview(): Review {
    const { manifest, problems } = this.review(settle(this.definition.manifest, this.stack) as Fields);
    const overridden = this.overrides.reduce<unknown>(
      (sent, [path, value]) => withValueAt(sent, path, settle(value, this.stack)),
      manifest,
    );
    return { manifest: overridden as Fields, problems };
  }

  private render(): Rendered {
    const { manifest, problems } = this.preview();
    const { locate = formatPath } = this.definition;
    const findings = [...problems, ...unsendableIn(manifest)].map((problem) => ({
      source: this,
      place: locate(problem.path),
      message: problem.message,
      warningId: problem.severity === "warning" ? problem.id : undefined,
    }));
    const dependsOn = this.prerequisites();
    return { manifest, findings, dependsOn, body: renderBody(manifest, this.secretFields(manifest)) };
  }
}
