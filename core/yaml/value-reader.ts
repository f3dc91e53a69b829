import {
  type Alias,
  type Document,
  isAlias,
  isMap,
  isScalar,
  type ParsedNode,
  type Scalar as ScalarNode,
  type YAMLMap,
  type YAMLSeq,
} from "yaml";
import { type Fields, isFields, isList, mapValues } from "../basics/values";
import { MAX_ALIAS_BYTES, MAX_DEPTH, TOO_DEEP, TOO_MANY_ALIASES } from "./limits";
import { resolvePlain, type Scalar, whyUnsendable } from "./scalars";
import { type Place, setKey, type Source, type SourceDocument } from "./source";

const CORE_TAG = "tag:yaml.org,2002:";

const TAGGED_TYPES = new Map<string, (value: Scalar) => boolean>([
  [`${CORE_TAG}null`, (value) => value === null],
  [`${CORE_TAG}bool`, (value) => typeof value === "boolean"],
  [`${CORE_TAG}int`, (value) => typeof value === "bigint" || Number.isInteger(value)],
  [`${CORE_TAG}float`, (value) => typeof value === "bigint" || typeof value === "number"],
]);

/** The bytes that each value adds towards the alias limit on top of its text, so that empty values count too. */
const BYTES_PER_VALUE = 16;

/** Turns the syntax trees of one file into plain values, as Kubernetes would. */
export class ValueReader {
  /** An anchor has no entry here while its own value is being read. */
  private readonly anchors = new Map<string, SourceDocument>();
  /** The keys that lead to the value being read. */
  private readonly keys: string[] = [];
  private aliasBytes = 0;

  constructor(private readonly source: Source) {}

  readDocument({ contents, range }: Document.Parsed): SourceDocument {
    this.anchors.clear();
    const place = { offset: contents?.range[0] ?? range[0] };
    return { value: this.read(contents, place, 1), place };
  }

  private read(node: ParsedNode | null, place: Place, depth: number): unknown {
    if (node === null) return null;
    if (isAlias(node)) return this.expand(node, place, depth);
    if (node.anchor) this.anchors.delete(node.anchor);
    let value: unknown;
    if (isScalar(node)) value = this.readScalar(node);
    else if (depth > MAX_DEPTH) throw this.source.errorAt(node.range[0], TOO_DEEP);
    else value = isMap(node) ? this.readMap(node, place, depth) : this.readList(node, place, depth);
    if (node.anchor) this.anchors.set(node.anchor, { value, place });
    return value;
  }

  private readScalar(node: ScalarNode.Parsed): unknown {
    const scalar = this.resolve(node);
    const fault = whyUnsendable(scalar, this.keys);
    if (fault !== undefined) throw this.source.errorAt(node.range[0], fault);
    return typeof scalar === "bigint" ? Number(scalar) : scalar;
  }

  private resolve({ source: text, tag, type, range }: ScalarNode.Parsed): Scalar {
    if (tag === undefined) return type === "PLAIN" ? resolvePlain(text) : text;
    if (tag === `${CORE_TAG}binary`) return Buffer.from(text, "base64").toString();
    const fits = TAGGED_TYPES.get(tag);
    if (!fits) return text;
    const scalar = resolvePlain(text);
    if (fits(scalar)) return scalar;
    throw this.source.errorAt(range[0], "the value is not of the type that its tag names; remove the tag");
  }

  private readList(node: YAMLSeq.Parsed, place: Place, depth: number): unknown[] {
    const children = (place.children = new Map<number, Place>());
    return node.items.map((item, index) => {
      const child = { offset: item.range[0] };
      children.set(index, child);
      return this.read(item, child, depth + 1);
    });
  }

  private readMap(node: YAMLMap.Parsed, place: Place, depth: number): Fields {
    const fields: Record<string, unknown> = {};
    const children = (place.children = new Map<string, Place>());
    const written = new Map<string, number>();
    for (const pair of node.items) {
      const child: Place = { offset: pair.key.range[0] };
      if (isMergeKey(pair.key)) {
        // As in Kubernetes, and unlike the YAML standard, a merge overrides the keys written above it.
        for (const merged of this.readMerged(pair.value, child, depth)) {
          for (const [key, value] of Object.entries(merged.value as Fields)) {
            setKey(fields, key, value);
            children.set(key, merged.place.children?.get(key) ?? child);
          }
        }
        continue;
      }
      const key = this.readKey(pair.key, depth);
      const first = written.get(key);
      if (first !== undefined) throw this.source.duplicateKeyAt(child.offset, key, first);
      written.set(key, child.offset);
      children.set(key, child);
      this.keys.push(key);
      setKey(fields, key, this.read(pair.value, child, depth + 1));
      this.keys.pop();
    }
    return fields;
  }

  private readKey(node: ParsedNode, depth: number): string {
    const key = this.read(node, { offset: node.range[0] }, depth + 1);
    if (typeof key === "string" || typeof key === "number" || typeof key === "boolean") return String(key);
    const remedy = "put it in quotes, and render a {{ template }} first";
    throw this.source.errorAt(node.range[0], `a key is ${key === null ? "null" : "a map or a list"}; ${remedy}`);
  }

  /** The maps that `<<` merges, from lowest to highest precedence. */
  private readMerged(node: ParsedNode | null, place: Place, depth: number): SourceDocument[] {
    const value = this.read(node, place, depth);
    const maps = isList(value)
      ? value.map((item, index) => ({ value: item, place: place.children?.get(index) ?? place }))
      : [{ value, place }];
    if (maps.every((map) => isFields(map.value))) return maps.reverse();
    throw this.source.errorAt(
      place.offset,
      "<< merges only a map or a list of maps; give it the alias of a map, as in <<: *defaults",
    );
  }

  private expand(alias: Alias.Parsed, place: Place, depth: number): unknown {
    const [offset] = alias.range;
    const anchored = this.anchors.get(alias.source);
    if (!anchored) {
      throw this.source.errorAt(
        offset,
        "an alias (*name) has no complete anchor (&name) above it; define the anchor first, or if this is text, put it in quotes",
      );
    }
    place.children = anchored.place.children;
    return this.copy(anchored.value, depth, offset);
  }

  private copy(value: unknown, depth: number, offset: number, key = ""): unknown {
    this.aliasBytes += BYTES_PER_VALUE + key.length + (typeof value === "string" ? value.length : 0);
    if (this.aliasBytes > MAX_ALIAS_BYTES) throw this.source.errorAt(offset, TOO_MANY_ALIASES);
    if (!isList(value) && !isFields(value)) return value;
    if (depth > MAX_DEPTH) throw this.source.errorAt(offset, TOO_DEEP);
    return isList(value)
      ? value.map((item) => this.copy(item, depth + 1, offset))
      : mapValues(value, (child, childKey) => this.copy(child, depth + 1, offset, childKey));
  }
}

export function isMergeKey(key: unknown): boolean {
  return isScalar(key) && key.source === "<<" && key.type === "PLAIN";
}
