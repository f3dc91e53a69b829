import { readJsonDocuments } from "./json-reader";
import { checkFileSize } from "./limits";
import { Source, type SourceDocument } from "./source";
import { syntaxTrees } from "./syntax";
import { ValueReader } from "./value-reader";

/** The documents of a YAML or JSON file, without the empty ones. */
export function readDocuments(source: Source): SourceDocument[] {
  checkFileSize(source.text.length, source.file);
  const reader = new ValueReader(source);
  const documents = readJsonDocuments(source) ?? Array.from(syntaxTrees(source), (tree) => reader.readDocument(tree));
  return documents.filter(({ value }) => value !== null);
}

/** One YAML or JSON document, read as Kubernetes reads it. An empty text gives `null`. */
export function parseYaml(text: string, file: string): unknown {
  const source = new Source(text, file);
  const [only, second] = readDocuments(source);
  if (second) throw source.errorAt(second.place.offset, "a second document starts here; keep one in this file");
  return only?.value ?? null;
}
