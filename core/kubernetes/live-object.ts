import type { Fields } from "../basics/values";

export interface Condition {
  readonly type: string;
  readonly status: string;
  readonly reason?: string;
  readonly message?: string;
  readonly lastTransitionTime?: string;
}

/** An object as the API returns it. */
export interface LiveObject extends Fields {
  readonly apiVersion: string;
  readonly kind: string;
  readonly metadata: {
    readonly name: string;
    readonly namespace?: string;
    readonly uid?: string;
    readonly creationTimestamp?: string;
    readonly deletionTimestamp?: string;
    readonly labels?: Readonly<Record<string, string>>;
    readonly annotations?: Readonly<Record<string, string>>;
  };
  readonly spec?: Fields;
  readonly status?: Fields & { readonly conditions?: readonly Condition[] };
}

export function conditionOf(object: LiveObject, type: string): Condition | undefined {
  return object.status?.conditions?.find((condition) => condition.type === type);
}
