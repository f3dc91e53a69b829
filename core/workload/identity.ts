import type { ObjectType } from "../kubernetes/built-in-kinds";

/** An object in a managed cluster. A cluster-scoped one has no namespace. */
export interface Identity extends ObjectType {
  readonly name: string;
  readonly namespace?: string;
}
