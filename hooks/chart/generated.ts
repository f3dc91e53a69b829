import { createHash, hash } from "node:crypto";
import { readFileSync } from "node:fs";
import { UserError } from "../../core/basics/user-error";
import { type Fields, mapValues, type Path, valueAt, withValueAt } from "../../core/basics/values";
import type { ChartQuery } from "../../core/contract/cluster-hooks";
import {
  generatedPlaces,
  type GeneratedMemory,
  isDerivedPlace,
  liveValueAt,
  placeName,
} from "../../core/contract/generated-places";
import { fromJson, type Json } from "../../core/contract/json";
import { digestWithout, type Rendering } from "../../core/contract/rendering";
import { carriedOver, type Kept, needsRenewal, samplesNeeded } from "../../core/workload/charts/generated";
import { clusterKubectl, readClusterAdmin } from "../../client/api/managed-cluster";
import { type KeyedObject, readClusterObjects } from "../../client/api/stack-objects";
import type { SynthesizedStack } from "../../client/app/synthesized";
import { readStateResources } from "../../client/terraform/state-resources";
import { copyPinned } from "./pinned-copy";

/**
 * A rendering with the deployed values in its generated places. They come from the state, which has them even after a
 * deploy that failed half-way, or else from the cluster, as for a release that Helm installed.
 */
export async function withGeneratedKept(
  rendering: Rendering,
  render: (chart?: string) => Rendering,
  query: ChartQuery,
  stack: SynthesizedStack,
): Promise<{ rendering: Rendering; memory: GeneratedMemory }> {
  const random = fromJson(query.random);
  const names = random.map((path) => placeName(rendering, path, random));
  const stored = valueAt((await readStateResources(stack)).get(query.address), ["result", "generated"]);
  const earlier = typeof stored === "string" ? fromJson(stored as Json<GeneratedMemory>) : undefined;
  const inputs = inputsOf(rendering, random, query);

  let values = earlier?.values ?? {};
  const derived = random.filter(isDerivedPlace);
  const findBases = (): Map<string, string> => {
    const pinned = derived.length > 0 ? renderPinned(render, query) : undefined;
    const basisAt = (path: Path): string => {
      const value = valueAt(pinned, path);
      return value === undefined ? "" : hash("sha256", JSON.stringify(value));
    };
    return new Map(derived.map((path) => [placeName(rendering, path, random), basisAt(path)]));
  };
  if (
    earlier?.inputs !== inputs ||
    names.some((name) => !values[name]) ||
    needsRenewal(Object.values(values), Date.now())
  ) {
    const unknown = random.filter((_path, index) => !values[names[index] ?? ""]);
    const live = await liveValues(rendering, unknown, query, stack);
    const samples = [rendering, render()];
    while (samples.length < samplesNeeded(generatedPlaces(samples, random))) samples.push(render());
    const bases = findBases();
    const places = generatedPlaces(samples, random).map((place, index) => ({
      ...place,
      basis: bases.get(place.name),
      earlier: values[place.name] ?? live.get(random[index] ?? []),
    }));
    values = carriedOver(places, Date.now());
  } else if (derived.some((path) => values[placeName(rendering, path, random)]?.basis === undefined)) {
    // Earlier releases recorded none.
    const bases = findBases();
    values = mapValues(values, (kept, name) => ({ ...kept, basis: bases.get(name) ?? "" }));
  }
  const kept = random.reduce<unknown>(
    (result, path, index) => withValueAt(result, path, values[names[index] ?? ""]?.value),
    rendering,
  );
  return { rendering: kept as Rendering, memory: { inputs, values } };
}

/** `undefined` for a chart that does not render with constants. Its checksums then follow any change. */
function renderPinned(render: (chart: string) => Rendering, { release }: ChartQuery): Rendering | undefined {
  try {
    return render(copyPinned(fromJson(release).chart));
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}

/** The values count too, since one may show only in a generated place, as a certificate's host does. */
function inputsOf(rendering: Rendering, random: readonly Path[], { release, values }: ChartQuery): string {
  const files = fromJson(release).valuesFiles.map((file) => readFileSync(file, "utf8"));
  return createHash("sha256")
    .update(JSON.stringify([digestWithout(rendering, random), values, ...files]))
    .digest("hex");
}

async function liveValues(
  rendering: Rendering,
  paths: readonly Path[],
  query: ChartQuery,
  { description }: SynthesizedStack,
): Promise<Map<Path, Kept>> {
  const { namespace } = fromJson(query.release);
  const objects = [...new Set(paths.map(([key]) => String(key)))].flatMap((key) =>
    identified(key, rendering[key] ?? {}, namespace),
  );
  if (objects.length === 0) return new Map();
  const kubectl = clusterKubectl(description, await readClusterAdmin(description, query.caData));
  const live = await readClusterObjects(kubectl, objects);
  return new Map(
    paths.flatMap((path) => {
      const [key = "", ...inside] = path;
      const value = liveValueAt(live.get(String(key)) ?? {}, rendering[key] ?? {}, inside);
      return value === undefined || value === "" ? [] : [[path, { value }] as const];
    }),
  );
}

function identified(key: string, manifest: Fields, home: string): KeyedObject[] {
  const [name, own] = ["name", "namespace"].map((field) => valueAt(manifest, ["metadata", field]));
  const namespace = typeof own === "string" && own !== "" ? own : home;
  const type = { apiVersion: String(manifest.apiVersion), kind: String(manifest.kind) };
  return typeof name === "string" ? [{ ...type, key, name, namespace }] : [];
}
