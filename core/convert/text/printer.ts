import { isAlias, isCollection, isScalar } from "yaml";
import { canonicalJson, valueAt } from "../../basics/values";
import type { Key, Tree } from "../tree";
import { inline, inlineLike } from "./inline";
import { commentsIn, type Entry, MERGE } from "./layout";

type Entries = Entry["children"];

/** A document as it was read. */
export interface Original {
  readonly text: string;
  readonly value: unknown;
  readonly entries: Entries;
}

const NONE: Entries = new Map();

/** Prints edited trees as indented YAML, copying the original text of whatever did not change. */
export class Printer {
  /** The original entries that are still in some tree. A removed entry's comments stay where the entry was. */
  private readonly surviving = new Set<Entry>();
  private readonly mapStep: number;
  private readonly listStep: number;

  /** With `keepsAliases`, an aliased value is assumed to have changed in the same way as its anchor. */
  constructor(
    private readonly original: Original,
    private readonly trees: readonly Tree[],
    private readonly keepsAliases: boolean,
  ) {
    for (const tree of trees) this.markSurviving(tree);
    this.mapStep = stepOf(original.entries, "string") ?? 2;
    this.listStep = stepOf(original.entries, "number") ?? this.mapStep;
  }

  /** One document for each tree. */
  print(): string[] {
    const { entries } = this.original;
    const column = firstOf(entries)?.column ?? 0;
    return this.trees.map((tree) => this.body(tree, column, tree.origin ? entries : NONE));
  }

  private markSurviving(tree: Tree): void {
    const entry = this.entryOf(tree);
    if (entry) this.surviving.add(entry);
    for (const [, child] of tree.children) this.markSurviving(child);
  }

  private entryOf({ origin = [] }: Tree): Entry | undefined {
    let entry: Entry | undefined;
    for (const [depth, key] of origin.entries())
      entry = (depth === 0 ? this.original.entries : entry?.children)?.get(key);
    return entry;
  }

  /** Prints the entries of a map or list. `old` are its original entries. */
  private body(tree: Tree, column: number, old: Entries): string {
    const children = tree.children.map(([key, child]) => ({ key, child, entry: this.entryOf(child) }));
    const present = new Set(children.map(({ entry }) => entry));
    const remnantsAbove = new Map<Entry | undefined, string>();
    let remnants = "";
    for (const entry of old.values()) {
      if (present.has(entry)) {
        remnantsAbove.set(entry, remnants);
        remnants = "";
      } else if (entry.key === MERGE && this.keepsAliases) {
        remnants += `${shifted(entry.lead, column - entry.column)}${pad(column)}${entry.label}${this.rest(entry, column)}`;
      } else {
        remnants += commentLines(this.abandonedComments(entry), column);
      }
    }
    const lines = children.map(({ key, child, entry }) => {
      const isMergedIn = !entry && child.origin?.length === (tree.origin?.length ?? 0) + 1 && old.has(MERGE);
      if (isMergedIn && this.keepsAliases) return "";
      const lead = entry ? shifted(entry.lead, column - entry.column) : "";
      return (remnantsAbove.get(entry) ?? "") + lead + this.entry(key, child, column, entry);
    });
    // New keys come last, and must follow a merge to override it.
    const lastOld = children.findLastIndex(({ entry }) => remnantsAbove.has(entry));
    return lines.toSpliced(lastOld + 1, 0, remnants).join("");
  }

  private entry(key: Key, tree: Tree, column: number, old: Entry | undefined): string {
    const isItem = typeof key === "number";
    const label = pad(column) + (isItem ? "-" : old?.key === key ? old.label : inline(key));
    // A map entry can become a list item, and then only its comments are reused.
    const alike = old && isItem === (typeof old.key === "number") ? old : undefined;
    const kept =
      alike && (this.isIntact(tree, alike) ? label + this.rest(alike, column) : this.replaced(tree, alike, label));
    if (kept !== undefined) return kept;

    const colon = isItem ? "" : ":";
    const first = firstOf(alike?.children ?? NONE);
    const comments = old && !first ? this.ownComments(old) : [];
    if (tree.children.length === 0) {
      const abandoned = [...(old?.children.values() ?? [])].flatMap((child) => this.abandonedComments(child));
      const all = [...(old ? this.ownComments(old) : []), ...abandoned];
      return `${commentLines(all, column)}${label}${colon} ${inline(tree.value)}\n`;
    }
    const isList = Array.isArray(tree.content);
    const usualStep = isItem ? 2 : isList ? this.listStep : this.mapStep;
    const step = alike && first && isList === (first.key === 0) ? first.column - alike.column : usualStep;
    const body = this.body(tree, column + step, old?.children ?? NONE);
    const header = alike && first ? alike.header : isItem ? "" : ":\n";
    return commentLines(comments, column) + (header === "" ? withDash(body, label) : label + header + body);
  }

  private isIntact(tree: Tree, old: Entry): boolean {
    if (this.keepsAliases ? isAlias(old.node) : /[\s[{,]\*\S/.test(this.rest(old, old.column)))
      return this.keepsAliases;
    return canonicalJson(tree.value) === canonicalJson(valueAt(this.original.value, tree.origin ?? []));
  }

  /** The entry's original text with a new value, if the old value was a scalar or in brackets. */
  private replaced(tree: Tree, old: Entry, label: string): string | undefined {
    const { node } = old;
    const isBracketed = isCollection(node) && node.flow === true && node.items.length > 0;
    const isWord = isAlias(node) || (isScalar(node) && node.source !== "" && !node.type?.startsWith("BLOCK"));
    if (!node || !(isBracketed || (isWord && tree.children.length === 0))) return undefined;
    const { text } = this.original;
    const [from, to] = node.range;
    const written = text.slice(from, to);
    const column = label.search(/\S/);
    const rest = text.slice(old.start, from) + inlineLike(written, tree.value) + text.slice(to, old.end);
    return commentLines(commentsIn(written), column) + label + shiftedRest(rest, column - old.column);
  }

  private rest(entry: Entry, column: number): string {
    return shiftedRest(this.original.text.slice(entry.start, entry.end), column - entry.column);
  }

  private ownComments(entry: Entry): string[] {
    return commentsIn(entry.label + (entry.children.size > 0 ? entry.header : this.rest(entry, 0)));
  }

  private abandonedComments(entry: Entry): string[] {
    if (this.surviving.has(entry)) return [];
    const below = [...entry.children.values()].flatMap((child) => this.abandonedComments(child));
    return [...commentsIn(entry.lead), ...this.ownComments(entry), ...below];
  }
}

function firstOf(entries: Entries): Entry | undefined {
  return entries.values().next().value;
}

/** How far the document indents a map (text keys) or a list (number keys) under a key. */
function stepOf(entries: Entries, keyType: "string" | "number"): number | undefined {
  for (const entry of entries.values()) {
    const first = firstOf(entry.children);
    const isExample = first && typeof entry.key === "string" && typeof first.key === keyType;
    const step = isExample ? first.column - entry.column : stepOf(entry.children, keyType);
    if (step !== undefined) return step;
  }
  return undefined;
}

function pad(column: number): string {
  return " ".repeat(column);
}

export function commentLines(comments: readonly string[], column: number): string {
  return comments.map((comment) => `${pad(column)}${comment}\n`).join("");
}

/** Puts a list's dash into the margin of the first line that is not a comment. */
function withDash(body: string, dash: string): string {
  return body.replace(/(?<=^|\n) +(?=[^\s#])/, (margin) => dash.padEnd(margin.length));
}

function shifted(lines: string, by: number): string {
  return by === 0 ? lines : lines.replace(/(?<=^|\n)(?=[^\n]) */g, (margin) => pad(Math.max(0, margin.length + by)));
}

/** Indents all lines but the first, which continues a label's line, and ensures a final newline. */
function shiftedRest(text: string, by: number): string {
  const lines = text.endsWith("\n") ? text : `${text}\n`;
  const second = lines.indexOf("\n") + 1;
  return lines.slice(0, second) + shifted(lines.slice(second), by);
}
