import { childOf, Deferred, type Fields, forEachLeaf, formatPath, isFields, isList } from "../basics/values";
import { mapValues, type Path, valueAt } from "../basics/values";
import { CHECK, GATE, READY } from "../contract/addresses";
import type { Values } from "../contract/guard-hooks";
import { fromJson, type Json } from "../contract/json";
import { plainSecrets } from "../secrets/plain-secrets";
import type { Recorded } from "../terraform/recorded";
import { parseBodyJson } from "../yaml/body-json";

/** A secret in a manifest from the state. Equal secrets of one object are the same instance. */
export class Hidden extends Deferred {
  readonly isSecret = true;

  constructor(readonly value: unknown) {
    super();
  }
}

/** The texts that Terraform has put into a stack's manifests, and so were not written in the code. */
export class ComputedTexts {
  private readonly texts = new Set<string>();
  private isComplete = true;

  /** Adds those that the guard's steps were given in a deploy. */
  add({ resources }: Recorded): void {
    for (const step of [CHECK, GATE, READY]) {
      const values = valueAt(resources.get(step), ["query", "values"]) as Json<Values> | undefined;
      for (const text of Object.values(values ? fromJson(values) : {})) {
        forEachLeaf(parseValue(text), (leaf) => typeof leaf === "string" && this.texts.add(leaf));
      }
    }
  }

  /** Says that a state is in use. One from a release that recorded no values may have any text from a variable. */
  relyOn(state: Recorded): void {
    this.add(state);
    this.isComplete &&= valueAt(state.resources.get(CHECK), ["query", "values"]) !== undefined;
  }

  mayBeIn(text: string): boolean {
    if (!this.isComplete || this.texts.has(text)) return true;
    return [...this.texts].some((part) => part.length >= SHORTEST_PART && text.includes(part));
  }
}

/** Shorter text would be found inside other text by chance. */
const SHORTEST_PART = 6;

/** A value is JSON, or the part of a JSON string between its quotes. */
function parseValue(text: string): unknown {
  try {
    return /^["[{]/.test(text) ? parseBodyJson(text) : parseBodyJson(`"${text}"`);
  } catch {
    return text;
  }
}

/** The keys whose values are not secret, even next to a secret and from a variable. */
const PUBLIC_KEYS: readonly unknown[] = ["name", "image"];

/** Wraps the secrets in the versions of one object. `masks` are the `sensitive_fields` of those versions. */
export function hider(masks: readonly string[], computed: ComputedTexts): (manifest: Fields) => Fields {
  const instances = new Map<unknown, Hidden>();
  return (manifest) => {
    const likely = new Set(plainSecrets(manifest, "likely").map(formatPath));
    const possible = new Set(plainSecrets(manifest, "possible").map(formatPath));
    const isSecret = (leaf: unknown, path: Path): boolean => {
      const dotted = path.join(".");
      if (masks.includes(dotted) || likely.has(formatPath(path))) return true;
      // The provider masks a whole list for one secret in it, and the state does not say which that is.
      const isBeside = masks.some((mask) => dotted.startsWith(`${mask}.`)) && !PUBLIC_KEYS.includes(path.at(-1));
      return isBeside && typeof leaf === "string" && (possible.has(formatPath(path)) || computed.mayBeIn(leaf));
    };
    return mapLeaves(manifest, (leaf, path) => {
      if (leaf === null || !isSecret(leaf, path)) return leaf;
      return instances.set(leaf, instances.get(leaf) ?? new Hidden(leaf)).get(leaf);
    }) as Fields;
  };
}

export function reveal(manifest: Fields): Fields {
  return mapLeaves(manifest, (leaf) => (leaf instanceof Hidden ? leaf.value : leaf)) as Fields;
}

function mapLeaves(value: unknown, map: (leaf: unknown, path: Path) => unknown, path: Path = []): unknown {
  const inside = (key: string | number): unknown => mapLeaves(childOf(value, key), map, [...path, key]);
  if (isList(value)) return value.map((_item, index) => inside(index));
  return isFields(value) ? mapValues(value, (_child, key) => inside(key)) : map(value, path);
}
