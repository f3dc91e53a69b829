import { valueAt, withValueAt } from "../basics/values";
import type { Login } from "../platform/outputs/binding";
import type { NamedOutput } from "../platform/outputs/named-outputs";
import type { Json } from "./json";
import type { Reading } from "./tenant-hooks";

// What a stack hands to the hooks that read objects which it does not own. They are listed in hooks.ts.

/** An object of the tenant that a stack refers to. */
export interface Referent {
  readonly kind: string;
  readonly name: string;
  /** The outputs that the code has read. */
  readonly outputs: readonly NamedOutput[];
  /** Set for a service that the stack binds. */
  readonly login?: Login;
}

export interface ReferencesQuery {
  readonly caData: string;
  /** `"true"` if the token variable is set. */
  readonly hasToken: string;
  readonly referents: Json<readonly Referent[]>;
}

/** Beside the refusal, it has each output under its `outputKey`. */
export type ReferencesResult = Reading & Readonly<Record<string, string>>;

/** Stands for an output that does not exist, where that is already an error. It is valid as a name and as a port. */
export const MISSING_OUTPUT = "0";

export function outputKey(objectKey: string, { type, of }: NamedOutput): string {
  // A user's name may hold any character, and this key stands in a Terraform expression.
  return [objectKey, type, Buffer.from(of).toString("hex")].join("/");
}

/** What one `bind` asks for. */
export interface BoundService {
  readonly kind: string;
  readonly name: string;
  readonly login: Login;
  /** `namespace/name` of the Secret in the cluster, for messages. */
  readonly secret: string;
  /** The stack of the same app that declares the service, if one does. */
  readonly declaredBy?: string;
}

export interface BindingQuery {
  readonly caData: string;
  readonly service: Json<BoundService>;
  readonly timeoutSeconds: string;
}

/** Beside the refusal, it has each key of the Secret, and their `checksum`. */
export type BindingResult = Reading & Readonly<Record<string, string>>;

const REVIEW_MARK = ["//", "isReview"];

/** Marks a copy of a stack's configuration whose plan is only reviewed, and never applied. */
export function asReviewCopy(config: unknown): unknown {
  return withValueAt(config, REVIEW_MARK, true);
}

export function isReviewCopy(config: unknown): boolean {
  return valueAt(config, REVIEW_MARK) === true;
}
