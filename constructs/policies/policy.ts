import type { Footprint } from "../../core/platform/sizing/sizes";
import type { Specs } from "../../core/platform/spec-types";

/** A rule that a team sets for its stack. A check returns what is wrong, or `undefined` if nothing is. */
export interface Policy {
  /** Names the policy in errors and in `exempt`. */
  readonly id: string;
  /** Checks each object of the stack. @default no check */
  readonly checkObject?: (object: PolicyObject) => string | undefined;
  /** Checks the stack as a whole. @default no check */
  readonly checkStack?: (stack: PolicyStack) => string | undefined;
}

/** An object as it will be sent. Reading a value that is known only at apply fails the policy. */
export interface PolicyObjectOf<Kind, Spec> {
  readonly kind: Kind;
  readonly name: string;
  /** `Postgres/app-db` */
  readonly key: string;
  /** The object's labels, including the stack's. */
  readonly labels: Readonly<Record<string, string>>;
  readonly annotations: Readonly<Record<string, string>>;
  /** With the platform's defaults filled in. */
  readonly spec: Spec;
  /** Whether the object can be reached from the internet. */
  readonly isPublic: boolean;
  /** An estimate, in cores and bytes. */
  readonly size: Footprint;
}

/**
 * Stands for the name of each kind that this package has no types for. Were it `string`, a test of `kind` would not
 * narrow `spec`. To test for such a kind, write `String(object.kind) === "Name"`.
 */
export type OtherKind = "(another kind)";

/** An object of any kind. Test its `kind`, and its `spec` has that kind's type. */
export type PolicyObject =
  | { [Kind in keyof Specs]: PolicyObjectOf<Kind, Specs[Kind]> }[keyof Specs]
  | PolicyObjectOf<OtherKind, Readonly<Record<string, unknown>>>;

/** A stack, without the objects that are exempt from the policy. */
export interface PolicyStack {
  readonly name: string;
  readonly objects: readonly PolicyObject[];
  /** An estimate for all those objects, in cores and bytes. */
  readonly size: Footprint;
}

/** A rule that a team sets for a `WorkloadStack`. A check returns what is wrong, or `undefined` if nothing is. */
export interface WorkloadPolicy {
  /** Names the policy in errors and in `exempt`. */
  readonly id: string;
  /** Checks each manifest, and each object and hook of a chart. @default no check */
  readonly checkObject?: (object: WorkloadPolicyObject) => string | undefined;
  /** Checks the stack as a whole. @default no check */
  readonly checkStack?: (stack: WorkloadPolicyStack) => string | undefined;
}

/** An object of a managed cluster as it will be sent. Reading a value that synth does not know fails the policy. */
export interface WorkloadPolicyObject {
  readonly kind: string;
  readonly name: string;
  /** `undefined` for a cluster-scoped object. */
  readonly namespace: string | undefined;
  /** `Deployment/shop/web` */
  readonly key: string;
  readonly manifest: Readonly<Record<string, unknown>>;
  /** The object's labels, including the stack's. A hook has only its own. */
  readonly labels: Readonly<Record<string, string>>;
  readonly annotations: Readonly<Record<string, string>>;
  /** The containers and init containers of one of Kubernetes' own kinds that runs pods. Any other object has none. */
  readonly containers: readonly PolicyContainer[];
}

/** A container, as the manifest has it. */
export interface PolicyContainer extends Readonly<Record<string, unknown>> {
  readonly name: string;
  readonly image: string;
}

/** A workload stack, without the objects that are exempt from the policy. */
export interface WorkloadPolicyStack {
  readonly name: string;
  /** A chart's hooks are among them, once for each event that they run on. */
  readonly objects: readonly WorkloadPolicyObject[];
}
