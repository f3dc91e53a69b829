import { childOf, type Fields, formatPath, isList, type Path, valueAt } from "../basics/values";
import type { Generated, Kept } from "../workload/charts/generated";
import { secretPaths } from "../workload/secrets";
import { isHookKey, renderedKey, type Rendering } from "./rendering";

/** What the state remembers of a chart's generated values. It is stored: see format.ts. */
export interface GeneratedMemory {
  /** A digest of all else in the chart and its values. */
  readonly inputs: string;
  /** By `placeName`. */
  readonly values: Readonly<Record<string, Kept>>;
}

/** Names a place by its object and by the names of the items on the way, which outlast a change of their positions. */
export function placeName(rendering: Rendering, [key = "", ...path]: Path, random: readonly Path[]): string {
  const isRandom = (place: Path): boolean => random.some((other) => formatPath(other) === formatPath([key, ...place]));
  const manifest = rendering[key] ?? {};
  const steps = path.map((step, index) => {
    const place = [...path.slice(0, index + 1), "name"];
    const name = typeof step === "number" && !isRandom(place) ? valueAt(manifest, place) : undefined;
    return typeof name === "string" ? name : step;
  });
  const hasName = !isRandom(["metadata", "name"]) && valueAt(manifest, ["metadata", "name"]) !== undefined;
  return `${formatPath(steps)} of ${isHookKey(key) && hasName ? renderedKey(manifest) : key}`;
}

export function isDerivedPlace(path: Path): boolean {
  return path.at(-2) === "annotations";
}

/** The places at the `random` paths of several renderings of one chart. */
export function generatedPlaces(renderings: readonly Rendering[], random: readonly Path[]): Generated[] {
  const [first = {}] = renderings;
  return random.map((path) => ({
    name: placeName(first, path, random),
    samples: renderings.map((rendering) => valueAt(rendering, path)),
    isBase64: path[1] === "data" && secretPaths(first[path[0] ?? ""] ?? {}).length > 0,
    isDerived: isDerivedPlace(path),
  }));
}

/** What a live object has at a path of its manifest. */
export function liveValueAt(live: Fields, manifest: Fields, path: Path): unknown {
  if (path[0] === "stringData") {
    const encoded = valueAt(live, ["data", ...path.slice(1)]);
    return typeof encoded === "string" ? Buffer.from(encoded, "base64").toString() : undefined;
  }
  return path.reduce<unknown>((parent, step, index) => {
    const name = typeof step === "number" ? valueAt(manifest, [...path.slice(0, index + 1), "name"]) : undefined;
    if (name === undefined || !isList(parent)) return childOf(parent, step);
    return parent.find((item) => childOf(item, "name") === name);
  }, live);
}
