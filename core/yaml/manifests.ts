import { type Fields, isFields, isList, type Path } from "../basics/values";
import { decodeText } from "./encoding";
import { readDocuments } from "./parse";
import { type Place, Source, type SourceDocument } from "./source";

export interface SourceManifest {
  readonly file: string;
  readonly manifest: Fields;
  /** The line of a key or list item. For a path that the file does not have, the line of its nearest parent. */
  lineOf(path: Path): number;
}

/** The objects in a YAML or JSON file, as kubectl finds them: empty documents are skipped and Lists are flattened. */
export function readManifests(bytes: Uint8Array, file: string): SourceManifest[] {
  const source = new Source(decodeText(bytes, file), file);
  return readDocuments(source).flatMap((document) => manifestsIn(document, source));
}

/** The objects of one document, each with its path from the document's root. */
export function manifestsIn(
  { value, place }: SourceDocument,
  source: Source,
  root: Path = [],
): (SourceManifest & { readonly root: Path })[] {
  if (!isFields(value)) {
    const remedy = isList(value)
      ? "separate objects with ---, or put them in a List's items"
      : "a manifest is a map with apiVersion, kind and metadata";
    throw source.errorAt(
      place.offset,
      `found ${isList(value) ? "a list" : "a single value"} in place of a manifest; ${remedy}`,
    );
  }
  const { apiVersion, kind, items } = value;
  const isListOfObjects = typeof kind === "string" && kind.endsWith("List") && (kind === "List" || items !== undefined);
  if (!isListOfObjects) {
    return [{ file: source.file, manifest: value, root, lineOf: (path) => source.lineAt(nearest(place, path).offset) }];
  }
  if (items === undefined || (items !== null && !isList(items))) {
    throw source.errorAt(
      nearest(place, ["items"]).offset,
      "this List has no list called items; put its objects under items",
    );
  }
  return (items ?? []).flatMap((item, index) => {
    // The API leaves both keys out of the items of a list such as PostgresList.
    const inherits = kind !== "List" && isFields(item) && item.kind === undefined && item.apiVersion === undefined;
    const manifest = inherits ? { apiVersion, kind: kind.slice(0, -"List".length), ...item } : item;
    return manifestsIn({ value: manifest, place: nearest(place, ["items", index]) }, source, [...root, "items", index]);
  });
}

function nearest(root: Place, path: Path): Place {
  let place = root;
  for (const key of path) {
    const child = place.children?.get(key);
    if (!child) break;
    place = child;
  }
  return place;
}
