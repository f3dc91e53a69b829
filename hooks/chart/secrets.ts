import { spawnSync } from "node:child_process";
import { bodyJson } from "../../core/yaml/body-json";
import { UserError } from "../../core/basics/user-error";
import { mapValues, valueAt } from "../../core/basics/values";
import { HelmError, type HelmInputs } from "../../core/workload/charts/chart";
import { digestWithout, renderChart, type Rendering } from "../../core/contract/rendering";
import type { ChartQuery, ChartResult } from "../../core/contract/cluster-hooks";
import { fromJson, toJson } from "../../core/contract/json";
import type { GeneratedMemory } from "../../core/contract/generated-places";
import type { SynthesizedStack } from "../../client/app/synthesized";
import { withGeneratedKept } from "./generated";
import { answerQuery } from "../lib/hook";

/** Renders a chart at plan time, with the real values, for the places that synth left out. */
async function chartSecrets(query: ChartQuery, stack: SynthesizedStack): Promise<ChartResult> {
  const release = fromJson(query.release);
  const places = fromJson(query.places);
  const fresh = render(release, query);
  const paths = Object.values(places);
  const isAsSynthesized =
    paths.every((path) => valueAt(fresh, path) !== undefined) &&
    (query.digest === "" || digestWithout(fresh, paths) === query.digest);
  if (!isAsSynthesized) {
    throw new UserError(
      `the chart of ${release.name} renders differently than at synth; synthesize again, and if the chart branches on a token in the values, write that value as plain text`,
    );
  }
  const read = (from: Rendering): ChartResult => mapValues(places, (path) => bodyJson(valueAt(from, path)));
  if (fromJson(query.random).length === 0) return read(fresh);
  const renderAgain = (chart = release.chart): Rendering => render({ ...release, chart }, query);
  const { rendering, memory } = await withGeneratedKept(fresh, renderAgain, query, stack);
  return { ...read(rendering), generated: toJson<GeneratedMemory>(memory) };
}

function render(release: HelmInputs, { values, digest }: ChartQuery): Rendering {
  try {
    return renderChart(spawnSync, release, values).manifests;
  } catch (error) {
    if (!(error instanceof HelmError) || digest === "") throw error;
    throw new UserError(
      `the chart of ${release.name} does not render with the real values of its tokens, and helm's message could quote a secret; check them for characters that the chart does not quote`,
    );
  }
}

answerQuery<"chart/secrets">(chartSecrets);
