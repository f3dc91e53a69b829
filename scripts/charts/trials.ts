import fc from "fast-check";
import { type Fields, isFields, isList, type Path, valueAt, withValueAt } from "../../core/basics/values";
import { basesOf } from "./bases";
import type { Question } from "./oracle";
import type { Chart, Schema } from "./source";
import { integersAt, isQuantity, meaningfulKeys, meaningfulTexts, ODD_TEXTS, ordinaryValues } from "./values";
import { PLAIN_TEXT, QUANTITIES, sampleOf, WRONG_TYPES } from "./values";

/** A generated object. */
export interface Trial extends Question {
  /** What was changed in a base, where that is one thing. */
  readonly change?: {
    readonly path: Path;
    readonly value: unknown;
    /** Whether the value says more than leaving the field out does. */
    readonly isDeliberate: boolean;
    /** The same object with an ordinary value there; for null and for an unknown key, with none. */
    readonly twin?: Question;
  };
}

/** A field of the chart's schema, in a spec that has the entries and items above it. */
interface Place {
  readonly spec: Fields;
  readonly path: Path;
  readonly schema: Schema;
}

const NAMESPACE = "tenant-acme";
const LONGEST_RELEASE_NAME = 53;
const SHORTEST_TRIED_NAME = 14;
const MOST_CHOICES = 8;
const MIXES = 120;

/** What a name must start with. */
const STEMS: Readonly<Record<string, string>> = { KubernetesNodes: "main-" };

/** Every object that is tried on a chart, each once. The seed chooses only the mixes. */
export function trialsOf(chart: Chart, seed: number): Trial[] {
  const bases = basesOf(chart);
  const subject = { name: `${STEMS[chart.kind] ?? ""}demo`, namespace: NAMESPACE };
  const trials = bases.flatMap((spec, index) => {
    const isFirst = index === 0;
    const places = placesIn({ spec, path: [], schema: chart.schema }, isFirst);
    // Odd values are tried once in every field, and again where another base writes the field.
    const isThorough = (place: Place): boolean => isFirst || isOwn(place, bases[0]);
    return [
      { ...subject, spec },
      ...namesOf(chart).map((named) => ({ ...named, spec })),
      ...places.flatMap((place) => changesAt(place, chart, subject, isThorough(place))),
      ...mixesOf(places, seed, Math.ceil(MIXES / bases.length)).map((mix) => ({ ...subject, spec: mix(spec) })),
    ];
  });
  const byContent = new Map<string, Trial>();
  for (const trial of trials) {
    const key = JSON.stringify([trial.name, trial.namespace, trial.spec]);
    if (!byContent.has(key)) byContent.set(key, trial);
  }
  return [...byContent.values()];
}

function isOwn({ spec, path }: Place, first: Fields | undefined): boolean {
  const written = valueAt(spec, path);
  return written !== undefined && (path[0] === "backup" || valueAt(first, path) === undefined);
}

/** Names that the API takes: every length up to its limit, and words that YAML reads as something else. */
function namesOf({ kind, prefix }: Chart): Omit<Question, "spec">[] {
  const stem = STEMS[kind] ?? "";
  const longest = LONGEST_RELEASE_NAME - prefix.length;
  const lengths = Array.from({ length: longest - SHORTEST_TRIED_NAME + 1 }, (_, index) => longest - index);
  const names = [...lengths.map((length) => stem.padEnd(length, "n")), "no", "null", "a-b", "root", `${stem}y`, "e1"];
  // Only a tenant's names depend on where it is.
  const namespaces = kind === "Tenant" ? [NAMESPACE, "tenant-root", "tenant-acme-europe-staging"] : [NAMESPACE];
  return namespaces.flatMap((namespace) => names.map((name) => ({ name, namespace })));
}

function placesIn(place: Place, addsEntries: boolean): Place[] {
  const { spec, path, schema } = place;
  const written = valueAt(spec, path);
  const inside = (key: string | number, child: Schema, holder = spec): Place[] =>
    placesIn({ spec: holder, path: [...path, key], schema: child }, addsEntries);
  const entry = isFields(schema.additionalProperties) ? schema.additionalProperties : schema.items;
  if (!entry) return [place, ...Object.entries(schema.properties ?? {}).flatMap(([key, child]) => inside(key, child))];

  const [first] = isList(written) ? written.keys() : Object.keys(isFields(written) ? written : {});
  if (first !== undefined) return [place, ...inside(first, entry)];
  if (!addsEntries) return [place];
  const sample = sampleOf(entry, path);
  const holder = withValueAt(spec, path, schema.items ? [sample] : { entry: sample }) as Fields;
  return [place, ...inside(schema.items ? 0 : "entry", entry, holder)];
}

function changesAt(place: Place, chart: Chart, subject: Omit<Question, "spec">, isThorough: boolean): Trial[] {
  const { spec, path, schema } = place;
  const put = (value: unknown, at = path): Question => ({
    ...subject,
    spec: withValueAt(spec, at, value) as Fields,
    text: typeof value === "string" && schema.type === "string" && !schema.enum ? value : undefined,
  });
  const changed = (value: unknown, twin?: Question, at = path): Trial => {
    const isDeliberate = Boolean(value) && value !== (valueAt(chart.defaults, at) ?? schema.default);
    return { ...put(value, at), change: { path: at, value, isDeliberate, twin } };
  };
  const unknownKey =
    schema.properties && isThorough ? [changed(1, put(undefined, [...path, "typo"]), [...path, "typo"])] : [];
  if (path.length === 0) return unknownKey;

  const ordinary = ordinaryValues(schema, path);
  const values = [...ordinary, ...(isThorough ? oddValues(schema, path) : [])];
  const twinOf = (value: unknown): Question => put(ordinary.find((other) => other !== value));
  return [
    ...values.map((value) => changed(value, twinOf(value))),
    changed(undefined),
    changed(null, put(undefined)),
    ...shapesOf(place).map((value) => changed(value)),
    ...(isThorough ? WRONG_TYPES.filter((value) => !fits(value, schema)).map((value) => changed(value)) : []),
    ...unknownKey,
    ...(isThorough ? renamings(place, subject) : []),
  ];
}

function fits(value: unknown, { type }: Schema): boolean {
  return type === (isList(value) ? "array" : Number.isInteger(value) ? "integer" : typeof value);
}

function oddValues(schema: Schema, path: Path): readonly unknown[] {
  if (schema.enum) {
    const step = Math.ceil(schema.enum.length / MOST_CHOICES);
    return [...schema.enum.filter((_, index) => index % step === 0), "", "unheard-of"];
  }
  if (isQuantity(schema)) return schema.pattern ? QUANTITIES : [...QUANTITIES, ...ODD_TEXTS];
  if (schema.type === "integer") return integersAt(path);
  return schema.type === "string" ? [...meaningfulTexts(path), ...ODD_TEXTS] : [];
}

/** Empty, with an item twice, and with settings of the user's own where the chart takes any. */
function shapesOf({ spec, path, schema }: Place): unknown[] {
  const written = valueAt(spec, path);
  if (schema.type === "array") return [[], ...(isList(written) ? [[...written, ...written]] : [])];
  if (schema.type !== "object") return [];
  const isFree = !schema.properties && !isFields(schema.additionalProperties);
  return isFree ? [{}, { own: { text: "no", lines: " a\nb", count: 1, nothing: null } }] : [{}];
}

/** A map's first key under other names, also wherever the spec refers to it. */
function renamings({ spec, path, schema }: Place, subject: Omit<Question, "spec">): Trial[] {
  const written = valueAt(spec, path);
  const [old] = isFields(schema.additionalProperties) && isFields(written) ? Object.keys(written) : [];
  if (old === undefined) return [];
  const renamed = (text: string): Question => {
    const json = JSON.stringify(spec).replaceAll(JSON.stringify(old), () => JSON.stringify(text));
    return { ...subject, spec: JSON.parse(json) as Fields, text };
  };
  return [PLAIN_TEXT, ...meaningfulKeys(path), ...ODD_TEXTS].map((key) => ({
    ...renamed(key),
    change: { path: [...path, key], value: key, isDeliberate: false, twin: renamed(PLAIN_TEXT) },
  }));
}

/** Several switches, choices and counts changed at once, for the rules across fields. */
function mixesOf(places: readonly Place[], seed: number, count: number): ((spec: Fields) => Fields)[] {
  const base = places[0]?.spec;
  const edits = places
    .filter(({ spec, path }) => spec === base && path.length > 0 && path.at(-1) !== "resourcesPreset")
    .flatMap(({ path, schema }) => {
      const choices = schema.type === "boolean" ? [true, false] : schema.type === "integer" ? [1, 3] : schema.enum;
      const empty = valueAt(base, path) === undefined || typeof path.at(-1) === "number" ? [] : [undefined];
      return [...(choices ?? []).slice(0, MOST_CHOICES), ...empty].map((value: unknown) => ({ path, value }));
    });
  if (edits.length === 0) return [];
  const mixes = fc.sample(fc.array(fc.constantFrom(...edits), { minLength: 2, maxLength: 6 }), {
    seed,
    numRuns: count,
  });
  // The deepest first, so that no edit goes into a list that another has removed.
  return mixes.map((mix) => (spec) => {
    const ordered = mix.toSorted((a, b) => b.path.length - a.path.length);
    return ordered.reduce((result, { path, value }) => withValueAt(result, path, value) as Fields, spec);
  });
}
