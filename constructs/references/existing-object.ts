import { Fn, type IResolveContext, Lazy, TerraformStack, Token } from "cdktf";
import { Construct } from "constructs";
import { mark } from "../../core/basics/mark";
import { UserError } from "../../core/basics/user-error";
import { canonicalJson, isFields } from "../../core/basics/values";
import { objectKey } from "../../core/contract/keys";
import { MISSING_OUTPUT } from "../../core/contract/reference-hooks";
import { findKind, isKindServed } from "../../core/platform/catalogue";
import { checkName } from "../../core/platform/check/metadata";
import { describeOutput, fixedOutput, type NamedOutput, readOutput } from "../../core/platform/outputs/named-outputs";
import { type Endpoint, endpointOf, instanceOf } from "../../core/platform/outputs/outputs";
import type { Finding } from "../findings";
import { freeId } from "../manifests/manifest-sources";
import { ManagedObject } from "../objects/managed-object";
import { isInSameTenant, tenantStacksOf } from "../stack/app-checks";
import { DevSpaceStack } from "../stack/stack";
import { outputToken, lookUp } from "./lookup";

/** An object of the tenant that this stack only refers to. It is never written or deleted. */
export class ExistingObject extends Construct {
  static {
    mark(this, "ExistingObject");
  }

  /** How messages name the object: `Kafka/events`. */
  readonly key: string;
  /** The tenant that it is in. */
  readonly tenant: string;
  /** @internal The stack that refers to it. */
  readonly stack: DevSpaceStack;

  private readonly asked = new Map<string, NamedOutput>();

  /** @internal */
  constructor(
    scope: Construct,
    readonly kind: string,
    readonly name: string,
  ) {
    super(scope, freeId(scope, `existing-${kind}-${name}`));
    this.key = objectKey(kind, name);
    this.stack = DevSpaceStack.around(scope);
    this.tenant = this.stack.tenant;
    lookUp(this.stack, this);
    this.stack.rechecks.push(() => this.findings());
  }

  /** @internal The construct that declares the object, if one of this app does. It may come later in the code. */
  get declared(): ManagedObject | undefined {
    const objects = tenantStacksOf(this.stack).flatMap((stack) => stack.objects);
    return objects.find(
      (object): object is ManagedObject => object instanceof ManagedObject && object.key === this.key,
    );
  }

  /** @internal The outputs that the code has read. */
  get outputs(): NamedOutput[] {
    return [...this.asked.values()];
  }

  /** @internal Plain text if the object's name decides the output, and else a token. The plan checks that it exists. */
  read(output: NamedOutput): string {
    this.asked.set(canonicalJson(output), output);
    const kind = findKind(this.kind);
    // Made once, since a token remembers from one pass of synth to the next that it crosses stacks.
    const fromHere = outputToken(this.stack, this, output);
    const produce = ({ scope }: IResolveContext): string => {
      const { declared } = this;
      if (declared) return outputOf(declared, output) ?? MISSING_OUTPUT;
      // The stack that uses the output reads it itself where it can. Another stack's state may be out of date.
      const user = TerraformStack.of(scope);
      return user instanceof DevSpaceStack && isInSameTenant(user, this.stack)
        ? outputToken(user, this, output)
        : fromHere;
    };
    return (kind && fixedOutput(kind, this.name, this.stack.platform, output)) ?? Lazy.stringValue({ produce });
  }

  // A reference borrows its kind's getters and methods, which call these methods instead of `Application`'s.

  /** @internal */
  protected service(role: string): Endpoint {
    const [name, port] = [this.read({ type: "service", of: role }), this.read({ type: "port", of: role })];
    return endpointOf({ name, port: Token.isUnresolved(port) ? Fn.tonumber(port) : Number(port) }, this.stack.tenant);
  }

  /** @internal */
  protected secretName(role: string): string {
    return this.read({ type: "secret", of: role });
  }

  /** @internal */
  protected userSecretName(user: string): string {
    return this.read({ type: "userSecret", of: user });
  }

  /** @internal */
  protected requireSubnet(name: string): void {
    this.read({ type: "subnet", of: name });
  }

  /** @internal */
  protected addEntry(field: string): never {
    throw new UserError(
      `[${this.node.path}] ${this.key} is a reference, which is never written; add to its ${field} in the stack that declares it`,
    );
  }

  /** @internal */
  protected addItem(field: string): never {
    this.addEntry(field);
  }

  private findings(): Finding[] {
    const { stack, declared } = this;
    const kind = findKind(this.kind);
    const unserved = `platform "${stack.platform}" has no ${this.kind}; set the stack's platform, or remove this`;
    const missing = this.outputs.filter((output) => declared && outputOf(declared, output) === undefined);
    return [
      ...checkName(this.name, kind).map(({ message }) => ({ place: "name", message })),
      ...(kind && !isKindServed(kind, stack.platform) ? [{ place: "kind", message: unserved }] : []),
      ...[...new Set(missing.map(describeOutput))].map((place) => ({
        place,
        message: `does not exist in ${declared?.node.path ?? ""}, or depends on a token there; declare it with plain values`,
      })),
      ...(declared ? this.orderAfter(declared) : []),
    ].map((finding) => ({ source: this, ...finding }));
  }

  /** Makes this stack deploy after the one that declares the object. */
  private orderAfter({ stack: owner }: ManagedObject): Omit<Finding, "source">[] {
    const { stack } = this;
    if (owner === stack) return [];
    if (owner.dependsOn(stack)) {
      const message = `is declared by ${owner.node.id}, which is itself deployed after ${stack.node.id}; move the object to a third stack that is deployed before both`;
      return [{ place: this.key, message }];
    }
    if (!stack.appState.reading.isPeek) stack.addDependency(owner);
    return [];
  }
}

function outputOf({ kind: kindName, name, rendered, stack }: ManagedObject, output: NamedOutput): string | undefined {
  const [kind, { spec }] = [findKind(kindName), rendered.manifest];
  return kind && readOutput(kind, instanceOf(kind, name, isFields(spec) ? spec : {}, stack.platform), output);
}
