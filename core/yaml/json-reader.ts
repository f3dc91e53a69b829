import { MAX_DEPTH, MAX_DOCUMENT_TOKENS, MAX_DOCUMENTS, TOO_DEEP, TOO_MANY_DOCUMENTS, TOO_MANY_TOKENS } from "./limits";
import { resolvePlain, whyUnsendable } from "./scalars";
import { type Place, setKey, type Source, type SourceDocument } from "./source";

const LITERAL = /true|false|null|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?/y;
const SPACE = /[ \t\r\n]*/y;

class NotJson extends Error {}

/**
 * Reads the JSON objects of a file, or returns `undefined` if the file should be read as YAML. `JSON.parse` reports
 * neither line numbers nor duplicate keys, and the YAML parser is many times slower.
 */
export function readJsonDocuments(source: Source): SourceDocument[] | undefined {
  const reader = new JsonReader(source);
  const documents: SourceDocument[] = [];
  try {
    while (reader.peek() === "{") {
      const place = { offset: reader.offset };
      if (documents.length === MAX_DOCUMENTS) throw source.errorAt(place.offset, TOO_MANY_DOCUMENTS);
      documents.push({ value: reader.read(place, 1), place });
    }
    if (reader.peek() === undefined) return documents;
    if (documents.length < 2) return undefined;
  } catch (error) {
    if (!(error instanceof NotJson)) throw error;
    if (documents.length === 0) return undefined;
  }
  throw source.errorAt(reader.offset, "invalid JSON: check the commas, quotes and brackets");
}

class JsonReader {
  offset = 0;
  private tokens = 0;

  constructor(private readonly source: Source) {}

  /** The next character that is not a space. */
  peek(): string | undefined {
    if (this.source.text.charCodeAt(this.offset) <= 0x20) this.match(SPACE);
    return this.source.text[this.offset];
  }

  read(place: Place, depth: number, key?: string): unknown {
    // Count tokens as the YAML reader does: the value and a comma or bracket, plus a key and a colon in a map.
    this.tokens += key === undefined ? 2 : 4;
    if (this.tokens > MAX_DOCUMENT_TOKENS) throw this.source.errorAt(this.offset, TOO_MANY_TOKENS);
    const next = this.peek();
    if (next === '"') return this.readString();
    if (next !== "{" && next !== "[") return this.readLiteral(key);
    if (depth > MAX_DEPTH) throw this.source.errorAt(this.offset, TOO_DEEP);
    this.offset++;
    return next === "{" ? this.readObject(place, depth) : this.readArray(place, depth);
  }

  private readObject(place: Place, depth: number): unknown {
    const fields: Record<string, unknown> = {};
    const children = (place.children = new Map<string, Place>());
    while (this.hasEntry("}", children.size)) {
      const child = { offset: this.offset };
      const key = this.readString();
      if (!this.take(":")) throw new NotJson();
      const first = children.get(key);
      if (first) throw this.source.duplicateKeyAt(child.offset, key, first.offset);
      children.set(key, child);
      setKey(fields, key, this.read(child, depth + 1, key));
    }
    return fields;
  }

  private readArray(place: Place, depth: number): unknown {
    const items: unknown[] = [];
    const children = (place.children = new Map<number, Place>());
    while (this.hasEntry("]", items.length)) {
      const child = { offset: this.offset };
      children.set(items.length, child);
      items.push(this.read(child, depth + 1));
    }
    return items;
  }

  /** Moves to the start of the next entry, or past the closing bracket. */
  private hasEntry(closing: string, entriesRead: number): boolean {
    if (this.take(closing)) return false;
    if (entriesRead > 0 && !this.take(",")) throw new NotJson();
    this.peek();
    return true;
  }

  private readString(): string {
    const { text } = this.source;
    if (text[this.offset] !== '"') throw new NotJson();
    let end = this.offset + 1;
    while (end < text.length && text[end] !== '"') end += text[end] === "\\" ? 2 : 1;
    try {
      const string = JSON.parse(withoutLongEscapes(text.slice(this.offset, end + 1))) as string;
      this.offset = end + 1;
      return string;
    } catch {
      throw new NotJson();
    }
  }

  private readLiteral(key: string | undefined): unknown {
    const scalar = resolvePlain(this.match(LITERAL));
    const fault = whyUnsendable(scalar, key);
    if (fault !== undefined) throw this.source.errorAt(this.offset, fault);
    return typeof scalar === "bigint" ? Number(scalar) : scalar;
  }

  private take(character: string): boolean {
    const isNext = this.peek() === character;
    if (isNext) this.offset++;
    return isNext;
  }

  private match(pattern: RegExp): string {
    pattern.lastIndex = this.offset;
    const [matched] = pattern.exec(this.source.text) ?? [];
    if (matched === undefined) throw new NotJson();
    this.offset += matched.length;
    return matched;
  }
}

/** Turns YAML's `\U0001F600` escapes into JSON. JSON written for a YAML parser uses them instead of surrogate pairs. */
function withoutLongEscapes(literal: string): string {
  if (!literal.includes("\\U")) return literal;
  return literal.replace(/\\\\|\\U([\dA-Fa-f]{8})/g, (escape, hex: string | undefined) =>
    hex === undefined ? escape : JSON.stringify(String.fromCodePoint(parseInt(hex, 16))).slice(1, -1),
  );
}
