import { CST, isMap, isScalar, isSeq, Lexer, type ParsedNode } from "yaml";
import { resolvePlain } from "../../yaml/scalars";
import { isMergeKey } from "../../yaml/value-reader";
import type { Key } from "../tree";

/** Stands for `<<` among the keys of a map. */
export const MERGE = Symbol("merge");

/** The text of one key with its value, or of one list item. */
export interface Entry {
  readonly key: Key | typeof MERGE;
  /** The comments and blank lines above the entry. */
  readonly lead: string;
  readonly column: number;
  /** The key as it is written, or the dash. */
  readonly label: string;
  /** The offsets of all that follows the label, to the end of the value's last line. */
  readonly start: number;
  readonly end: number;
  readonly node: ParsedNode | null;
  /** For an indented map or list: the rest of the label's line, unless the first child is on that line too. */
  readonly header: string;
  /** Empty unless the value is an indented map or list. */
  readonly children: ReadonlyMap<Entry["key"], Entry>;
}

const LEAD = /(?:[ \t]*(?:#[^\n]*)?\n)*/y;
const INDENT = / */y;
const HEADER = /(?:[ \t]*:)?(?:[ \t]+[&!]\S*)*[ \t]*(?:#[^\n]*)?\n/y;

function matchAt(pattern: RegExp, text: string, offset: number): string {
  pattern.lastIndex = offset;
  return pattern.exec(text)?.[0] ?? "";
}

export function lineStart(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1;
}

function lineEnd(text: string, offset: number): number {
  return text.indexOf("\n", offset - 1) + 1 || text.length;
}

/** Cuts the text of an indented map or list, starting at `offset`, into entries with no gaps between them. */
export function entriesOf(node: ParsedNode | null, text: string, offset: number): Map<Entry["key"], Entry> {
  const entries = new Map<Entry["key"], Entry>();
  for (const [key, keyEnd, value] of partsOf(node)) {
    const lead = matchAt(LEAD, text, offset);
    const labelStart = offset + lead.length + matchAt(INDENT, text, offset + lead.length).length;
    const start = keyEnd ?? labelStart + 1;
    const header = matchAt(HEADER, text, start);
    const children = entriesOf(value, text, start + header.length);
    const isWritten = value !== null && value.range[1] > value.range[0];
    const end = [...children.values()].at(-1)?.end ?? lineEnd(text, isWritten ? value.range[1] : start);
    const [column, label] = [labelStart - lineStart(text, labelStart), text.slice(labelStart, start)];
    entries.set(key, { key, lead, column, label, start, end, node: value, header, children });
    offset = end;
  }
  return entries;
}

function partsOf(node: ParsedNode | null): [Entry["key"], number | undefined, ParsedNode | null][] {
  if (isSeq(node) && !node.flow) return node.items.map((item, index) => [index, undefined, item]);
  if (!isMap(node) || node.flow) return [];
  return node.items.map(({ key, value }) => [keyOf(key), key.range[1], value]);
}

function keyOf(node: ParsedNode): string | typeof MERGE {
  if (isMergeKey(node)) return MERGE;
  return isScalar(node) ? String(node.type === "PLAIN" ? resolvePlain(node.source) : node.source) : "";
}

/** The comments in a piece of YAML, each with its `#`. */
export function commentsIn(text: string): string[] {
  if (!text.includes("#")) return [];
  const lexemes = [...new Lexer().lex(text)];
  return lexemes.filter((lexeme, index) => lexeme.startsWith("#") && lexemes[index - 1] !== CST.SCALAR);
}
