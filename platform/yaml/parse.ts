import type { ParsedNode } from "yaml";
import { readJsonDocuments } from "./json-reader";
import { checkFileSize } from "./limits";
import { Source, type SourceDocument } from "./source";
import { withSyntaxTrees } from "./syntax";
import { ValueReader } from "./value-reader";

/** The documents of a YAML or JSON file, without the empty ones. */
export function readDocuments(source: Source): SourceDocument[] {
  checkFileSize(source.text.length, source.file);
  return readJsonDocuments(source) ?? readYamlDocuments(source, (document) => document);
}

/** `keep` picks what is needed of each document, so that the syntax trees need not all stay in memory. */
export function readYamlDocuments<T>(source: Source, keep: (document: SourceDocument, root: ParsedNode) => T): T[] {
  return withSyntaxTrees(source, (trees) => {
    const reader = new ValueReader(source);
    const kept: T[] = [];
    for (const tree of trees) {
      const document = reader.readDocument(tree);
      if (tree.contents && document.value !== null) kept.push(keep(document, tree.contents));
    }
    return kept;
  });
}

/** One YAML or JSON document, read as Kubernetes reads it. An empty text gives `null`. */
export function parseYaml(text: string, file: string): unknown {
  const source = new Source(text, file);
  const [only, second] = readDocuments(source);
  if (second) throw source.errorAt(second.place.offset, "a second document starts here; keep one in this file");
  return only?.value ?? null;
}
