import type { IResolvable } from "cdktf";
import type { Construct } from "constructs";
import type { z } from "zod";
import type { Instance, Kind } from "../../platform/kind";
import { type Endpoint, endpointOf, instanceOf } from "../../platform/outputs";
import type { SecretSlot } from "../../platform/schema/types";
import { ifKnown } from "../../platform/spec";
import { UserError } from "../../platform/user-error";
import { type Fields, isFields } from "../../platform/values";
import { throwIfErrors } from "../findings";
import type { Review } from "../objects/managed-object";
import { checkArguments } from "../props";
import type { Secret } from "../secret";
import { refuseLiteralSecrets, reviewTenantManifest } from "./spec-review";
import { type ObjectProps, type TenantDefinition, TenantResource, tenantDefinition } from "./tenant-resource";

/** A declared type as props take it: read-only, with `Secret` for secrets, and with a token allowed for any value. */
export type Writable<T> = T extends SecretSlot
  ? Secret
  : T extends readonly (infer Item)[]
    ? readonly Writable<Item>[] | IResolvable
    : T extends object
      ? { readonly [Key in keyof T]: Writable<T[Key]> }
      : T extends undefined
        ? T
        : T | IResolvable;

/** The props of a kind: its spec fields, beside those that every object takes. */
export type PropsOf<K extends Kind> = ObjectProps & Writable<z.input<K["schema"]>>;

/** A typed object, checked against its kind's declaration. */
export abstract class Application extends TenantResource {
  protected constructor(
    scope: Construct,
    id: string,
    private readonly declaration: Kind,
    props: ObjectProps,
    locate?: TenantDefinition["locate"],
  ) {
    checkArguments(declaration.kind, scope, id, props);
    const { name, labels, annotations, dependsOn, waitForReady, ...spec } = props;
    const own = { name, labels, annotations, dependsOn, waitForReady };
    super(scope, id, { ...tenantDefinition(scope, id, declaration.kind, own, spec), locate });
  }

  protected review(manifest: Fields): Review {
    return refuseLiteralSecrets(reviewTenantManifest(manifest, this.stack));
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

  private output<T>(what: string, read: (instance: Instance<Fields>) => T | undefined): T {
    const { manifest, problems } = this.preview();
    // Synth will report what is in error. Until then the defaults stand in, so that it can report everything at once.
    const isSound = problems.every(({ severity }) => severity === "warning");
    const spec = isFields(manifest.spec) ? manifest.spec : {};
    const found = ifKnown(() => ({
      value: read(instanceOf(this.declaration, this.name, isSound ? spec : {}, this.stack.platform)),
    }));
    if (found?.value !== undefined) return found.value;
    if (!isSound) throwIfErrors(this.rendered.findings);
    const reason = found
      ? "does not exist with these props on this platform"
      : "depends on a prop that is a token; write that prop as a plain value";
    throw new UserError(`[${this.node.path}] the ${what} ${reason}`);
  }
}
