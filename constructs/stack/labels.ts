import { Deferred, type Fields, formatPath, isFields, valueAt, withValueAt } from "../../core/basics/values";
import { checkTags } from "../../core/platform/check/metadata";

const LABELS = ["metadata", "labels"];

/** The manifest with the stack's labels added. The object's own label wins over a stack label of the same key. */
export function withStackLabels(manifest: Fields, labels: Fields): Fields {
  const own = valueAt(manifest, LABELS) ?? {};
  if (!isFields(labels) || Object.keys(labels).length === 0 || !isFields(own)) return manifest;
  return withValueAt(manifest, LABELS, { ...labels, ...own }) as Fields;
}

/** The problems of a stack's labels, as place and message. They are reported once, and not for each object. */
export function labelProblems(labels: Fields): [string, string][] {
  if (labels instanceof Deferred) return [["labels", "is a token or has one as a key; write the keys as plain text"]];
  return checkTags("labels", labels).map(({ path, message }) => [formatPath(path.slice(1)), message]);
}
