import { spawnSync } from "node:child_process";
import { bodyJson } from "../../platform/body-json";
import { UserError } from "../../platform/user-error";
import { mapValues, type Path, valueAt } from "../../platform/values";
import { digestWithout, HelmError, type Release, renderChart, type Rendering } from "../../platform/workload/chart";
import type { ChartQuery } from "../../platform/workload/hooks";
import { parseYaml } from "../../platform/yaml/parse";
import { answerQuery } from "./hook";

/** Renders a chart at plan time, with the real values, for the places that synth left out. */
function chartSecrets(query: ChartQuery): Record<string, string> {
  const release = parseYaml(query.release, "the query") as Release;
  const places = parseYaml(query.places, "the query") as Record<string, Path>;
  const objects = render(release, query);
  const paths = Object.values(places);
  const isAsSynthesized =
    paths.every((path) => valueAt(objects, path) !== undefined) &&
    (query.digest === "" || digestWithout(objects, paths) === query.digest);
  if (isAsSynthesized) return mapValues(places, (path) => bodyJson(valueAt(objects, path)));
  throw new UserError(
    `the chart ${release.chart} renders differently than at synth; synthesize again, and write as plain values any tokens that the chart branches on`,
  );
}

function render(release: Release, { values, digest }: ChartQuery): Rendering {
  try {
    return renderChart(spawnSync, release, values).objects;
  } catch (error) {
    if (!(error instanceof HelmError) || digest === "") throw error;
    throw new UserError(
      `the chart ${release.chart} does not render with the real values of its tokens, and helm's message could quote a secret; check them for characters that the chart does not quote`,
    );
  }
}

answerQuery(chartSecrets);
