import { findKind } from "../platform/catalogue";
import { isTenantType } from "../platform/groups";
import { asWritten } from "../contract/annotations";
import type { Kind } from "../platform/kind";
import type { LiveObject } from "../kubernetes/live-object";
import { objectKey, workloadKey } from "../contract/keys";
import type { Platform } from "../platform/releases";
import type { Field } from "../platform/schema/field";
import { fieldOf } from "../platform/schema/field";
import { effectiveSpec } from "../platform/spec";
import type { StackDescription } from "../contract/stack-description";
import { type Fields, isFields, mapValues } from "../basics/values";
import type { ObjectType } from "../kubernetes/built-in-kinds";
import type { Identity } from "../workload/identity";

/** `forget` leaves the object in the cluster and takes it out of the state. */
export type Action = "create" | "update" | "replace" | "destroy" | "forget";

/** One object's manifest, in the code or in a state. */
export interface Version extends Identity {
  readonly body: Fields;
  readonly sensitiveFields: readonly string[];
}

export interface Deployed extends Version {
  readonly uid?: string;
  /** The provider's record of the live values just after the last apply that succeeded. */
  readonly fingerprint?: string;
}

export interface Desired extends Version {
  /** The `leavesOf` the values that are written literally in the code, and so are not secret. */
  readonly literals?: ReadonlySet<string>;
  readonly isProtected?: boolean;
  readonly ignoreFields?: readonly string[];
  readonly serverSide?: { readonly force: boolean };
}

/** All that is known about one object. */
export interface Subject {
  readonly key: string;
  /** What Terraform plans without looking at the live object. Absent if it plans no change. */
  readonly action?: Action;
  readonly before?: Deployed;
  readonly after?: Desired;
  /** `null` if the object does not exist, and left out if it was not looked for. */
  readonly live?: LiveObject | null;
  /** Whether `before` and `after` have different addresses, so that `prevent_destroy` does not connect them. */
  readonly isReaddressed?: boolean;
  /** Whether the deploy takes the object over from another owner. */
  readonly isAdopted?: boolean;
  /** Whether the object is replaced because the API refuses to make the change in place. */
  readonly isImmutable?: boolean;
}

export type StackFacts = Pick<StackDescription, "name" | "tenant" | "cluster" | "platform" | "allowDestroy"> &
  Partial<Pick<StackDescription, "bindings">>;

/** The key that an object has in this stack, if it can be one of the stack's objects at all. */
export function keyIn(stack: StackFacts, object: Identity): string | undefined {
  if (stack.cluster !== undefined) return workloadKey(object);
  return isTenantType(object) ? objectKey(object.kind, object.name) : undefined;
}

export function kindOf(type: ObjectType): Kind | undefined {
  return isTenantType(type) ? findKind(type.kind) : undefined;
}

/** The declaration of a whole manifest of the kind. */
export function manifestField(kind: Kind | undefined): Field | undefined {
  if (!kind) return undefined;
  const fields = new Map<string, Field>([
    ["metadata", { type: "free", facts: {}, optional: false }],
    ["spec", fieldOf(kind.schema)],
  ]);
  return { type: "object", fields, facts: {}, optional: false };
}

/** What a user wrote of a manifest or a live object, without its identity, and with a Secret's text as its data. */
export function contentOf(manifest: Fields): Fields {
  const { kind, metadata, ...content } = asWritten(manifest);
  const { labels = {}, annotations = {} } = isFields(metadata) ? metadata : {};
  const own = { ...content, metadata: { labels: labels ?? {}, annotations: annotations ?? {} } };
  if (kind !== "Secret" || content.apiVersion !== "v1" || !isFields(content.stringData)) return own;
  const encoded = mapValues(content.stringData, (text) =>
    typeof text === "string" ? Buffer.from(text).toString("base64") : text,
  );
  return { ...own, stringData: undefined, data: { ...(isFields(content.data) ? content.data : {}), ...encoded } };
}

export function specOf(manifest: Fields): Fields {
  return isFields(manifest.spec) ? manifest.spec : {};
}

export function withDefaults(kind: Kind | undefined, content: Fields, platform: Platform): Fields {
  return kind ? { ...content, spec: effectiveSpec(kind, specOf(content), platform) } : content;
}
