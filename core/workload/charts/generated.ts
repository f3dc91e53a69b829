import { isDueForRenewal, renewedParts } from "./generated-certificates";
import { counterparts, type Layout, layoutOf, type Part, partsFound, partsIn, PASSWORD_HASH } from "./generated-parts";

// A chart makes its passwords and certificates anew each time it is rendered. This puts the deployed ones back.

/** A generated value as it was deployed. */
export interface Kept {
  readonly value: unknown;
  /** Left out for a value that was read from the cluster. */
  readonly parts?: readonly Part[];
  /** The `basis` that a derived value had. */
  readonly basis?: string;
}

/** A place in a chart's objects whose value differs from one rendering to the next. */
export interface Generated {
  /** Places of one name get one value. */
  readonly name: string;
  /** Its value in several renderings. All places have the first from the same rendering. */
  readonly samples: readonly unknown[];
  readonly isBase64: boolean;
  /** An annotation, such as a checksum that is there to restart pods. It is made anew unless its `basis` stays. */
  readonly isDerived: boolean;
  /** For a derived value, a hash of all that it is made from except generated values. Empty if that is not known. */
  readonly basis?: string;
  readonly earlier?: Kept;
}

export function needsRenewal(kept: readonly Kept[], now: number): boolean {
  return kept.some(({ parts = [] }) => parts.some(({ text }) => isDueForRenewal(text, now)));
}

/** How many renderings tell the fixed text for sure. A password with punctuation can start or end alike in a few by chance. */
export function samplesNeeded(places: readonly Generated[]): number {
  const turned = places.flatMap((place) =>
    place.samples.map((first) => ({ ...place, samples: [first, ...place.samples] })),
  );
  const texts = turned.flatMap((place) => partsIn(readingOf(place).layout)).map(({ text }) => text);
  return texts.some((text) => isPlain(text) && /[^\w+/=.-]/.test(text)) ? 6 : 3;
}

/** By name, the values for a chart that has changed: its new fixed text, around the generated parts that were deployed. */
export function carriedOver(places: readonly Generated[], now: number): Record<string, Kept> {
  const readings = places.map(readingOf);
  const pairs = readings.flatMap(({ pairs: own }) => own);
  // A new place that repeats a generated value, such as a second Secret with the same password, gets the deployed one.
  const known = new Map(pairs.flatMap(({ fresh, kept }) => (kept === undefined ? [] : [[fresh, kept] as const])));
  const renewed = renewedParts(
    pairs.map(({ fresh }) => ({ fresh, kept: known.get(fresh) })),
    now,
  );
  const isHashOfValues = !readings.some(({ place, layout }) => !place.isDerived && hasPlainPart(layout));
  const textOf = (fresh: string, kept?: string): string =>
    renewed.has(fresh) || (isHashOfValues && PASSWORD_HASH.test(fresh)) ? fresh : (kept ?? known.get(fresh) ?? fresh);

  const isAllKept = pairs.every(({ fresh, kept }) => kept === undefined || textOf(fresh, kept) === kept);

  const values = new Map<string, Kept>();
  for (const { place, layout, pairs: own, encode } of readings) {
    if (values.has(place.name)) continue;
    const { basis = "", earlier } = place;
    if (basis && basis === earlier?.basis && isAllKept) {
      values.set(place.name, earlier);
      continue;
    }
    const texts = own.map(({ fresh, kept }) => textOf(fresh, kept));
    const filled = layout.map((piece) => (typeof piece === "string" ? piece : { ...piece, text: texts.shift() ?? "" }));
    const text = filled.map((piece) => (typeof piece === "string" ? piece : piece.text)).join("");
    const value = layout.length > 0 ? encode(text) : (earlier?.value ?? place.samples[0]);
    values.set(place.name, { value, parts: partsIn(filled), basis });
  }
  return Object.fromEntries(values);
}

/**
 * The names of the places with a password's hash, in a chart that also generates passwords. Nothing tells whether
 * the hash is of one of those or of a value, so it is kept, and does not follow a change of the value.
 */
export function frozenHashes(places: readonly Generated[]): string[] {
  const readings = places.filter(({ isDerived }) => !isDerived).map(readingOf);
  if (!readings.some(({ layout }) => hasPlainPart(layout))) return [];
  const hashed = readings.filter(({ pairs }) => pairs.some(({ fresh }) => PASSWORD_HASH.test(fresh)));
  return hashed.map(({ place }) => place.name);
}

function hasPlainPart(layout: Layout): boolean {
  return partsIn(layout).some(({ text }) => isPlain(text));
}

function isPlain(text: string): boolean {
  return !PASSWORD_HASH.test(text) && !text.startsWith("-----BEGIN");
}

interface Reading {
  readonly place: Generated;
  /** Empty for a value that is not text, which is kept whole. */
  readonly layout: Layout;
  readonly pairs: readonly { readonly fresh: string; readonly kept?: string }[];
  readonly encode: (text: string) => string;
}

/** "-----BEGIN", as in a CA bundle. */
const PEM_IN_BASE64 = "LS0tLS1CRUdJT";

function readingOf(place: Generated): Reading {
  const { samples, earlier, isDerived } = place;
  const texts = samples.filter((sample) => typeof sample === "string");
  const isBase64 = place.isBase64 || texts.every((text) => text.startsWith(PEM_IN_BASE64));
  // Latin-1 keeps every byte.
  const decode = (text: string): string => (isBase64 ? Buffer.from(text, "base64").toString("latin1") : text);
  const encode = (text: string): string => (isBase64 ? Buffer.from(text, "latin1").toString("base64") : text);
  if (texts.length < samples.length) return { place, layout: [], pairs: [], encode };

  const layout = layoutOf(texts.map(decode));
  const parts = partsIn(layout);
  const found = typeof earlier?.value === "string" ? partsFound(decode(earlier.value), layout) : [];
  const kept = isDerived ? [] : counterparts(parts, earlier?.parts ?? found);
  return { place, layout, pairs: parts.map(({ text }, index) => ({ fresh: text, kept: kept[index] })), encode };
}
