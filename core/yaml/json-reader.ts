import { type JSONVisitor, visit } from "jsonc-parser";
import { MAX_DEPTH, MAX_DOCUMENT_TOKENS, MAX_DOCUMENTS, TOO_DEEP, TOO_MANY_DOCUMENTS, TOO_MANY_TOKENS } from "./limits";
import { resolvePlain, whyUnsendable } from "./scalars";
import { type Place, setKey, type Source, type SourceDocument } from "./source";

/** Stops the parser, which would otherwise skip a fault and go on. */
class Stop extends Error {
  constructor(readonly offset: number) {
    super();
  }
}

/**
 * Reads the JSON objects of a file, or returns `undefined` if the file should be read as YAML. `JSON.parse` reports
 * neither line numbers nor duplicate keys, and the YAML parser is many times slower.
 */
export function readJsonDocuments(source: Source): SourceDocument[] | undefined {
  const documents: SourceDocument[] = [];
  let offset = source.text.search(/[^ \t\r\n]|$/);
  while (source.text[offset] === "{") {
    if (documents.length === MAX_DOCUMENTS) throw source.errorAt(offset, TOO_MANY_DOCUMENTS);
    const { document, next } = readObject(source, offset);
    offset = next;
    if (document) documents.push(document);
    else if (documents.length === 0) return undefined;
    else throw invalidJson(source, offset);
  }
  if (offset === source.text.length) return documents;
  if (documents.length < 2) return undefined;
  throw invalidJson(source, offset);
}

function invalidJson(source: Source, offset: number): Error {
  return source.errorAt(offset, "invalid JSON: check the commas, quotes and brackets");
}

/** The object at `start`, if it is valid. `next` is the offset of what follows it, or of its first fault. */
function readObject(source: Source, start: number): { document?: SourceDocument; next: number } {
  const builder = new DocumentBuilder(source, start);
  let next = source.text.length;
  try {
    visit(source.text.slice(start), builder, { disallowComments: true });
  } catch (error) {
    if (!(error instanceof Stop)) throw error;
    next = error.offset;
  }
  return { document: builder.document, next };
}

interface Collection {
  readonly value: Record<string, unknown> | unknown[];
  readonly place: Required<Place>;
  /** The keys that lead to it. */
  readonly keys: readonly string[];
}

/** Builds a value and its places from the parser's events, whose offsets count from `start`. */
class DocumentBuilder implements JSONVisitor {
  /** Set once the outermost object is closed. */
  document: SourceDocument | undefined;
  private readonly open: Collection[] = [];
  private key = { name: "", offset: 0 };
  private tokens = 0;

  constructor(
    private readonly source: Source,
    private readonly start: number,
  ) {}

  readonly onObjectBegin = (offset: number): void => this.begin({}, this.start + offset);
  readonly onArrayBegin = (offset: number): void => this.begin([], this.start + offset);
  readonly onArrayEnd = (): void => void this.open.pop();

  readonly onObjectEnd = (offset: number): void => {
    const closed = this.open.pop();
    // The parser also ends an object where the text is cut off.
    if (this.open.length === 0 && this.source.text[this.start + offset] === "}") this.document = closed;
  };

  readonly onObjectProperty = (name: string, offset: number): void => {
    this.key = { name, offset: this.start + offset };
    const first = this.open.at(-1)?.place.children.get(name);
    if (first) throw this.source.duplicateKeyAt(this.key.offset, name, first.offset);
  };

  readonly onLiteralValue = (literal: unknown, offset: number, length: number): void => {
    const at = this.start + offset;
    this.add(typeof literal === "number" ? this.readNumber(at, length) : literal, at);
  };

  readonly onError = (_code: unknown, offset: number): never => {
    throw new Stop(this.start + offset);
  };

  /** From its text, since the parser has rounded it. */
  private readNumber(offset: number, length: number): unknown {
    const scalar = resolvePlain(this.source.text.slice(offset, offset + length));
    const fault = whyUnsendable(scalar, this.keysOfNextValue());
    if (fault !== undefined) throw this.source.errorAt(offset, fault);
    return typeof scalar === "bigint" ? Number(scalar) : scalar;
  }

  private begin(value: Collection["value"], offset: number): void {
    if (this.open.length === MAX_DEPTH) throw this.source.errorAt(offset, TOO_DEEP);
    const place = Object.assign(this.add(value, offset), { children: new Map() });
    this.open.push({ value, place, keys: this.keysOfNextValue() });
  }

  private keysOfNextValue(): readonly string[] {
    const parent = this.open.at(-1);
    if (!parent) return [];
    return Array.isArray(parent.value) ? parent.keys : [...parent.keys, this.key.name];
  }

  /** Puts a value into the innermost open collection, and returns its place. */
  private add(value: unknown, offset: number): Place {
    const parent = this.open.at(-1);
    if (!parent) return { offset };
    const place = { offset: Array.isArray(parent.value) ? offset : this.key.offset };
    parent.place.children.set(Array.isArray(parent.value) ? parent.value.length : this.key.name, place);
    if (Array.isArray(parent.value)) parent.value.push(value);
    else setKey(parent.value, this.key.name, value);
    // Count tokens as the YAML reader does: the value and a comma or bracket, plus a key and a colon in a map.
    this.tokens += Array.isArray(parent.value) ? 2 : 4;
    if (this.tokens > MAX_DOCUMENT_TOKENS) throw this.source.errorAt(offset, TOO_MANY_TOKENS);
    return place;
  }
}
