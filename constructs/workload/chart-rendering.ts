import { spawnSync } from "node:child_process";
import { bodyJson } from "../../platform/body-json";
import { UserError } from "../../platform/user-error";
import { type Fields, type Path, startsWith, withValueAt } from "../../platform/values";
import {
  differingPaths,
  digestWithout,
  type Release,
  renderChart,
  type Rendering,
  type Run,
} from "../../platform/workload/chart";
import type { ChartQuery } from "../../platform/workload/hooks";
import { secretPaths } from "../../platform/workload/secrets";
import { Blocks } from "../terraform/blocks";
import { jsonTemplate, shortHash } from "../terraform/body";
import { EncodedSecret } from "../terraform/expression";
import { hookCommand } from "../terraform/hook";
import { interpolated } from "../terraform/text";
import type { WorkloadStack } from "./workload-stack";

export interface RenderedChart {
  /** With an expression in each place that is left for the plan to render. */
  readonly objects: Rendering;
  readonly hooks: readonly Fields[];
  /** Where two renderings of the same values differ. */
  readonly random: readonly Path[];
}

// Under jest `process.env` is a copy, which a child does not get by itself.
const run: Run = (command, args, options) => spawnSync(command, args, { ...options, env: process.env });

/** Stand-ins for a token. They differ in every place and in length, so whatever is made from them differs too. */
const STAND_INS = ["a".repeat(32), "b".repeat(40)] as const;

/**
 * Synth renders a chart to learn its objects, and Terraform renders it again for what must not be synthesized:
 * a Secret's data, whatever is made from a token, and whatever is random, since a key and its certificate must match.
 */
export function renderLeavingSecrets(stack: WorkloadStack, release: Release, values: unknown): RenderedChart {
  const [first = "", second = ""] = STAND_INS.map((standIn) => bodyJson(values, () => `"${standIn}"`));
  const hasTokens = first !== second;
  const { objects, hooks } = renderChart(run, release, first);
  const random = differingPaths(objects, renderChart(run, release, first).objects);
  const computed = hasTokens ? differingPaths(objects, renderChart(run, release, second).objects) : [];
  if ([...random, ...computed].some((path) => path.length < 2)) {
    const cause = random.some((path) => path.length < 2) ? "are random" : "depend on a token in the values";
    throw new UserError(
      `the names of the chart's objects ${cause}, so synth cannot know them; set them in plain values`,
    );
  }

  const secrets = Object.entries(objects).flatMap(([key, manifest]) =>
    secretPaths(manifest).map((path) => [key, ...path]),
  );
  const places = new Map(
    outermost([...secrets, ...random, ...computed]).map((path) => [`at_${shortHash(JSON.stringify(path))}`, path]),
  );
  if (places.size === 0) return { objects, hooks, random };

  const digest = hasTokens ? digestWithout(objects, [...places.values()]) : "";
  const source = declareRendering(stack, release, values, { places: bodyJson(Object.fromEntries(places)), digest });
  const left = [...places].reduce<unknown>(
    (result, [name, path]) => withValueAt(result, path, new EncodedSecret(`${source}.result.${name}`)),
    objects,
  );
  return { objects: left as Rendering, hooks, random };
}

function outermost(paths: readonly Path[]): Path[] {
  return paths.filter((path) => !paths.some((other) => other.length < path.length && startsWith(path, other)));
}

/** Returns the data source's address, which comes from the release so that moving the construct changes nothing. */
function declareRendering(
  stack: WorkloadStack,
  release: Release,
  values: unknown,
  wanted: Pick<ChartQuery, "places" | "digest">,
): string {
  const name = `devspace_chart_${release.namespace}_${release.name.replaceAll(".", "_")}`;
  if (stack.internals.node.tryFindChild(name)) {
    throw new UserError(
      `another HelmChart has the name ${release.name} in ${release.namespace}; give this one a name of its own`,
    );
  }
  // A plan prints the query of a data source that it cannot read yet.
  const query: ChartQuery = { ...wanted, release: bodyJson(release), values: interpolated(`sensitive(local.${name})`) };
  new Blocks(stack.internals, name, () => ({
    locals: { [name]: jsonTemplate(values) },
    data: { external: { [name]: { program: hookCommand("chart-secrets"), query } } },
  }));
  return `data.external.${name}`;
}
