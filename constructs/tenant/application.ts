import { Construct } from "constructs";
import type { Instance, Kind } from "../../core/platform/kind";
import { checkWithAdditions } from "../../core/platform/cloud/check";
import type { CloudField } from "../../core/platform/cloud/cloud-field";
import { type Endpoint, endpointOf, instanceOf } from "../../core/platform/outputs/outputs";
import { secretOfUser } from "../../core/platform/outputs/named-outputs";
import type { Platform } from "../../core/platform/releases";
import { object } from "../../core/platform/schema/types";
import { ifKnown } from "../../core/platform/spec";
import { UserError } from "../../core/basics/user-error";
import { canonicalJson, type Fields, isFields } from "../../core/basics/values";
import { mark } from "../../core/basics/mark";
import { throwIfErrors } from "../findings";
import type { Review, Written } from "../objects/definition";
import { checkArguments, checkProps, setting } from "../props";
import { borrowMembers } from "../references/borrow";
import { ExistingObject } from "../references/existing-object";
import { DevSpaceStack } from "../stack/stack";
import { capture } from "../terraform/tokens";
import { type Addition, callSite, withAdditions } from "./additions";
import { refuseLiteralSecrets, reviewTenantManifest } from "./spec-review";
import { type ObjectProps, type TenantDefinition, TenantResource, tenantDefinition } from "./tenant-resource";
import { peek } from "../app-state";

const named = object({ name: setting() });

/** A reference to an object of the kind `T`. It has that kind's outputs, and nothing that would change the object. */
export type Existing<T extends Application> = ExistingObject &
  Pick<T, "kind"> &
  Omit<T, keyof Application | `add${string}` | "disk">;

/** A typed object, checked against its kind's declaration. */
export abstract class Application extends TenantResource {
  static {
    mark(this, "Application");
  }

  /**
   * Refers to an object of this kind that another stack, another team or the dashboard has made. The stack never writes
   * or deletes that object, and its plan fails if the object does not exist.
   */
  static existing<T extends Application>(
    this: { readonly prototype: T; readonly kind: string },
    scope: Construct,
    name: string,
  ): Existing<T> {
    if (!Construct.isConstruct(scope)) {
      throw new UserError(`${this.kind}.existing has the wrong arguments; pass a stack and the object's name`);
    }
    checkProps(`${scope.node.path} ${this.kind}.existing`, named, { name });
    const kind = (this as unknown as typeof Application).kindOn?.(DevSpaceStack.around(scope).platform) ?? this.kind;
    const reference = new ExistingObject(scope, kind, name);
    borrowMembers(reference, this.prototype, Application.prototype);
    return reference as Existing<T>;
  }

  /** @internal For a class that stands for another kind on some platforms. */
  static kindOn?(platform: Platform): string;

  private readonly additions: Addition[] = [];
  /** What `readEarly` has answered. */
  private readonly answered = new Set<string>();
  private cloudFields?: CloudField;

  protected constructor(
    scope: Construct,
    id: string,
    /** @internal */
    readonly declaration: Kind,
    props: ObjectProps,
    locate?: TenantDefinition["locate"],
  ) {
    checkArguments(declaration.kind, scope, id, props);
    const { name, labels, annotations, dependsOn, waitForReady, ...spec } = props;
    const own = { name, labels, annotations, dependsOn, waitForReady };
    super(scope, id, { ...tenantDefinition(scope, id, declaration.kind, own, spec), locate });
  }

  protected review(manifest: Fields): Review {
    const check = (known: Fields): Review => refuseLiteralSecrets(reviewTenantManifest(known, this.stack));
    const { declaration: kind, cloudFields: added, stack } = this;
    return added ? checkWithAdditions(manifest, { kind, added, platform: stack.platform }, check) : check(manifest);
  }

  /** Lets the spec have these fields and values too. The classes that `cdktf-devspace generate` writes call it. */
  protected addCloudFields(fields: CloudField): void {
    this.cloudFields = fields;
    this.stack.appState.reading.forget();
  }

  /** The endpoint of one of the kind's `services`. */
  protected service(role: string): Endpoint {
    return endpointOf(
      this.output(`endpoint "${role}"`, (instance) => this.declaration.services?.(instance)[role]),
      this.stack.tenant,
    );
  }

  /** The name of one of the kind's `secrets`. */
  protected secretName(role: string): string {
    return this.output(`Secret "${role}"`, (instance) => this.declaration.secrets?.(instance)[role]).name;
  }

  /** @internal The name of the Secret that is this user's alone. */
  protected userSecretName(user: string): string {
    return this.output(`Secret "users.${user}"`, (instance) => secretOfUser(this.declaration, instance, user)).name;
  }

  /**
   * Adds an entry to a map of the spec. Call it directly from a public method, so that errors name that method's
   * caller.
   */
  protected addEntry(field: string, name: string, entry: unknown): void {
    checkProps(`${this.node.path} ${field}`, named, { name });
    this.additions.push({ field, key: name, entry: capture(entry), origin: callSite() });
    this.stack.appState.reading.forget();
  }

  /** Like `addEntry`, for a list whose entries have a `name`. */
  protected addItem(field: string, entry: unknown): void {
    this.additions.push({ field, entry: capture(entry ?? {}), origin: callSite() });
    this.stack.appState.reading.forget();
  }

  /** @internal */
  protected override written(resolve: (value: unknown) => unknown): Written {
    const { manifest } = super.written(resolve);
    return withAdditions(
      manifest,
      this.additions.map((addition) => ({ ...addition, entry: resolve(addition.entry) })),
    );
  }

  /**
   * @internal Answers a question about the spec before synth, and makes synth fail if the answer has changed by then.
   * Tokens are resolved only if `read` gives nothing without them, since a Lazy may not be ready to produce its value.
   */
  protected readEarly<T>(what: string, read: (spec: Fields, isSound: boolean) => T | undefined): T | undefined {
    const answer = peek(this, () => {
      const unresolved = this.assemble((value) => value);
      const plain = hasNoError(unresolved) ? read(specOf(unresolved), true) : undefined;
      if (plain !== undefined) return plain;
      const resolved = this.assemble();
      return read(specOf(resolved), hasNoError(resolved));
    });
    if (answer !== undefined) this.holdTo(what, canonicalJson(answer), read);
    return answer;
  }

  private holdTo(what: string, answer: string, read: (spec: Fields, isSound: boolean) => unknown): void {
    if (this.answered.has(what + answer)) return;
    this.answered.add(what + answer);
    this.stack.rechecks.push(() => {
      const { rendered } = this;
      const hasErrors = rendered.findings.some(({ warningId }) => warningId === undefined);
      if (hasErrors || canonicalJson(read(specOf(rendered), true)) === answer) return undefined;
      const message = "has changed since the app read it, by an override or a Lazy value; read it after that change";
      return { source: this, place: what, message };
    });
  }

  private output<T>(what: string, read: (instance: Instance<Fields>) => T | undefined): T {
    const instanceWith = (spec: Fields): Instance<Fields> =>
      instanceOf(this.declaration, this.name, spec, this.stack.platform);
    // Synth will report the errors. Until then, use the defaults, so that synth can report everything at once.
    const value = this.readEarly(what, (spec, isSound) => ifKnown(() => read(instanceWith(isSound ? spec : {}))));
    if (value !== undefined) return value;

    const rendered = peek(this, () => this.rendered);
    throwIfErrors(rendered.findings);
    const reason = ifKnown(() => [read(instanceWith(specOf(rendered)))])
      ? "does not exist with these props on this platform"
      : "depends on a prop that is a token; write that prop as a plain value";
    throw new UserError(`[${this.node.path}] the ${what} ${reason}`);
  }
}

function specOf({ manifest }: Pick<Review, "manifest">): Fields {
  return isFields(manifest.spec) ? manifest.spec : {};
}

function hasNoError({ problems }: Review): boolean {
  return problems.every(({ severity }) => severity === "warning");
}
