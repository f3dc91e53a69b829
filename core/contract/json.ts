import { bodyJson, parseBodyJson } from "../yaml/body-json";

declare const holds: unique symbol;

/** JSON text that encodes a `T`. Terraform can pass only text to a hook. */
export type Json<T> = string & { readonly [holds]: T };

export function toJson<T>(value: NoInfer<T>): Json<T> {
  return bodyJson(value) as Json<T>;
}

export function fromJson<T>(json: Json<T>): T {
  return parseBodyJson(json) as T;
}
