import type { ITerraformDependable } from "cdktf";
import { Construct } from "constructs";
import { Manifest } from "../../.gen/providers/kubectl/manifest";
import type { ObjectDescription } from "../../core/contract/stack-description";
import { warningAt } from "../../core/basics/problem";
import { literalSecretMessage } from "../../core/secrets/plain-secrets";
import { type Fields, formatPath, type Path, startsWith, withValueAt } from "../../core/basics/values";
import { mark } from "../../core/basics/mark";
import type { AnyWarningId } from "../../core/contract/warnings";
import { acknowledge } from "../findings";
import { completeBlock, emptyResource, type ResourceBlock } from "./manifest-resource";
import { literalSecretsIn } from "./literal-secrets";
import { parseOverridePath } from "./override-path";
import { withStackLabels } from "../stack/labels";
import { marksOf } from "../stack/ownership";
import { DevSpaceStack } from "../stack/stack";
import { renderBody } from "../terraform/body";
import { unsendableIn } from "../terraform/provider-limits";
import { settle } from "../terraform/settle";
import { capture } from "../terraform/tokens";
import type { JudgedToken, ObjectDefinition, Rendered, Review, Written } from "./definition";
import { appStateOf, peek } from "../app-state";

/** One Kubernetes object, as one `kubectl_manifest`. */
export abstract class ManagedObject extends Construct implements ITerraformDependable {
  static {
    mark(this, "ManagedObject");
  }

  readonly kind: string;
  readonly name: string;
  /** How messages and `allowDestroy` name the object: `Postgres/app-db`. */
  readonly key: string;
  /** The resource itself, for Terraform's own arguments such as `lifecycle`. */
  readonly resource: Manifest;
  /** @internal */
  readonly stack: DevSpaceStack;

  private readonly overrides: [Path, unknown][] = [];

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
    appStateOf(this).reading.forget();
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
    appStateOf(this).reading.forget();
  }

  /** Accepts the warnings with these ids for this object. */
  acknowledge(...ids: string[]): void {
    acknowledge(this, ids);
  }

  /** Completes and checks the manifest that the user wrote. */
  protected abstract review(manifest: Fields): Review;

  /** The fields that plans must mask, whatever their values. A `Secret` is masked in any field. */
  protected abstract secretFields(manifest: Fields): Path[];

  /** The addresses that must be applied before the object. */
  protected abstract prerequisites(): string[];

  /** @internal The keys that `allowDestroy` must not list. */
  declaredKeys(): string[] {
    return [this.key];
  }

  /** @internal */
  judgedTokens(): JudgedToken[] {
    return [];
  }

  /** @internal */
  get isProtected(): boolean {
    return this.stack.protect && this.definition.holdsData;
  }

  /** @internal */
  get isReplacedOnChange(): boolean {
    return this.resource.forceNewInput === true;
  }

  /** @internal */
  get waitForReady(): boolean {
    return this.definition.waitForReady ?? true;
  }

  /** @internal */
  get address(): string {
    return `${Manifest.tfResourceType}.${this.resource.friendlyUniqueId}`;
  }

  /** @internal The object as synth writes it. Before synth, read it only inside `peek`. */
  get rendered(): Rendered {
    return this.stack.appState.reading.once("rendered", this, () => this.render());
  }

  /** @internal */
  describe(): ObjectDescription {
    const { apiVersion, kind, name, namespace, key, holdsData } = this.definition;
    const { revision } = this.rendered.body;
    const known = typeof revision === "string" ? { revision } : {};
    const { address, isProtected } = this;
    const isReplacedOnChange = this.isReplacedOnChange || undefined;
    const traits = {
      isProtected,
      holdsData,
      isReplacedOnChange,
      wait: this.stack.waitName(this),
      ignoreFields: this.resource.ignoreFieldsInput,
    };
    return { address, key, apiVersion, kind, name, namespace, ...traits, ...known };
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

  /** The manifest as it would be sent now. */
  protected preview(): Review {
    return peek(this, () => this.assemble());
  }

  /** @internal The manifest before the checks. `resolve` decides what becomes of its tokens. */
  protected written(resolve: (value: unknown) => unknown): Written {
    return { manifest: resolve(this.definition.manifest) as Fields, problems: [], places: [] };
  }

  /** @internal Adjusts the manifest after the checks and the overrides. */
  protected asSent(manifest: Fields): Fields {
    return manifest;
  }

  /** @internal Reviews the manifest and applies the overrides. `resolve` replaces the tokens in both. */
  protected assemble(resolve = (value: unknown): unknown => settle(value, this.stack)): Written {
    const written = this.written(resolve);
    const { manifest, problems } = this.review(written.manifest);
    const overridden = this.overrides.reduce<unknown>(
      (sent, [path, value]) => withValueAt(sent, path, resolve(value)),
      manifest,
    );
    const labelled = withStackLabels(overridden as Fields, resolve(this.stack.labels) as Fields);
    return { ...written, manifest: this.asSent(labelled), problems: [...written.problems, ...problems] };
  }

  private render(): Rendered {
    const { manifest, problems, places } = this.assemble();
    const { locate = formatPath } = this.definition;
    const describePath = (path: Path): string => {
      const added = places.find((place) => startsWith(path, place.path));
      return added ? `${locate(path)} (added at ${added.origin})` : locate(path);
    };
    const plain = literalSecretsIn(manifest);
    const refused = problems.filter(({ severity }) => severity === "error");
    const literals = plain
      .filter((path) => !refused.some((problem) => startsWith(path, problem.path)))
      .map((path) => warningAt("literal-secret", path, literalSecretMessage(this.name, manifest, path)));
    const findings = [...problems, ...literals, ...unsendableIn(manifest)].map((problem) => ({
      source: this,
      place: describePath(problem.path),
      message: problem.message,
      warningId: problem.severity === "warning" ? (problem.id as AnyWarningId) : undefined,
    }));
    const dependsOn = this.prerequisites();
    const secrets = [...this.secretFields(manifest), ...plain];
    return { manifest, secrets, findings, dependsOn, body: renderBody(manifest, secrets, marksOf(this)) };
  }
}
