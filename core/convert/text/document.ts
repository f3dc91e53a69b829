import type { ParsedNode } from "yaml";
import { UserError } from "../../basics/user-error";
import { canonicalJson } from "../../basics/values";
import { readJsonDocuments } from "../../yaml/json-reader";
import { parseYaml, readYamlDocuments } from "../../yaml/parse";
import type { Source, SourceDocument } from "../../yaml/source";
import { Tree } from "../tree";
import { inlineLike } from "./inline";
import { commentsIn, entriesOf, lineStart } from "./layout";
import { commentLines, Printer } from "./printer";

/** An edit that replaces the text from `start` to `end`. */
export interface Splice {
  readonly start: number;
  readonly end: number;
  readonly text: string;
  /** A warning about formatting that the edit could not keep. */
  readonly loss?: string;
}

export interface EditableDocument extends SourceDocument {
  /** Returns the edit that replaces this document with `trees`. */
  readonly replaceWith: (trees: readonly Tree[]) => Splice;
}

/** The non-empty documents of a file. Its line endings must be `\n`. */
export function editableDocuments(source: Source): EditableDocument[] {
  const { text } = source;
  const json = readJsonDocuments(source)?.map((document, index, all): EditableDocument => {
    const start = document.place.offset;
    const end = text.lastIndexOf("}", all[index + 1]?.place.offset) + 1;
    return {
      ...document,
      replaceWith: (trees) => ({ start, end, text: bracketed(text.slice(start, end), trees, "\n") }),
    };
  });
  return (
    json ??
    readYamlDocuments(source, (document, root) => ({
      ...document,
      replaceWith: (trees) => replaceYaml(text, document.value, root, trees),
    }))
  );
}

function bracketed(old: string, trees: readonly Tree[], separator: string): string {
  return trees.map((tree) => inlineLike(old, tree.value)).join(separator);
}

function replaceYaml(text: string, value: unknown, root: ParsedNode, trees: readonly Tree[]): Splice {
  const start = lineStart(text, root.range[0]);
  const entries = entriesOf(root, text, start);
  const end = [...entries.values()].at(-1)?.end;
  if (end === undefined) {
    const [from, to] = root.range;
    const old = text.slice(from, to);
    return { start: from, end: to, text: commentLines(commentsIn(old), 0) + bracketed(old, trees, "\n---\n") };
  }
  const spliceOf = (documents: string[], loss?: string): Splice => {
    const printed = documents.join("---\n");
    return { start, end, loss, text: text[end - 1] === "\n" ? printed : printed.slice(0, -1) };
  };
  // Copied text can mean something else in a new place, so parse each attempt and compare the values.
  for (const keepsAliases of [true, false]) {
    const documents = new Printer({ text, value, entries }, trees, keepsAliases).print();
    if (trees.every((tree, index) => readsAs(documents[index] ?? "", tree.value))) {
      return spliceOf(
        documents,
        keepsAliases ? undefined : "YAML aliases were expanded, because the values that they shared now differ",
      );
    }
  }
  const plainTrees = trees.map((tree) => Tree.of(tree.value));
  const [first = "", ...others] = new Printer({ text, value, entries: new Map() }, plainTrees, false).print();
  const comments = commentLines(commentsIn(text.slice(start, end)), 0);
  const loss = "the document's layout could not be kept; it was written afresh, with its comments at the top";
  return { ...spliceOf([comments + first, ...others], loss), end: Math.max(end, root.range[1]) };
}

function readsAs(text: string, value: unknown): boolean {
  try {
    return canonicalJson(parseYaml(text, "")) === canonicalJson(value);
  } catch (error) {
    if (error instanceof UserError) return false;
    throw error;
  }
}
