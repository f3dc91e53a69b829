import type { Fields, Path } from "../basics/values";

/** Where a manifest has a Secret's values. */
export function secretPaths(manifest: Fields): Path[] {
  if (manifest.apiVersion !== "v1" || manifest.kind !== "Secret") return [];
  return ["data", "stringData"].filter((field) => (manifest[field] ?? undefined) !== undefined).map((field) => [field]);
}
