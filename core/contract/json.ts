import type { Deferred } from "../basics/values";
import { bodyJson, parseBodyJson } from "../yaml/body-json";

declare const holds: unique symbol;

/** JSON text that encodes a `T`. Terraform can pass only text to a hook. */
export type Json<T> = string & { readonly [holds]: T };

/** A value that may have a token in any place. Terraform fills those in before the hook reads it. */
type WithTokens<T> = Deferred | (T extends object ? { readonly [Key in keyof T]: WithTokens<T[Key]> } : T);

/** `splice` gives the template that stands for a token. */
export function toJson<T>(value: WithTokens<NoInfer<T>>, splice?: (token: Deferred) => string): Json<T> {
  return bodyJson(value, splice) as Json<T>;
}

export function fromJson<T>(json: Json<T>): T {
  return parseBodyJson(json) as T;
}
