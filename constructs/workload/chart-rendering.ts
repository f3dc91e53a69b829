import { bodyJson } from "../../core/yaml/body-json";
import { UserError } from "../../core/basics/user-error";
import { type Fields, type Path, startsWith, withValueAt } from "../../core/basics/values";
import { differingPaths, type HelmInputs } from "../../core/workload/charts/chart";
import { digestWithout, renderChart, type Rendering } from "../../core/contract/rendering";
import type { ChartQuery } from "../../core/contract/cluster-hooks";
import { generatedPlaces } from "../../core/contract/generated-places";
import { fetchedSecrets } from "../../core/secrets/plain-secrets";
import { toJson } from "../../core/contract/json";
import { BOOKKEEPING, CLUSTER, releaseLogicalId } from "../../core/contract/addresses";
import { CRD, qualifiedKind } from "../../core/kubernetes/built-in-kinds";
import { type Definition, definitionOf } from "../../core/kubernetes/definition";
import { definedApis } from "../../core/kubernetes/served-apis";
import { UNKNOWN } from "../../core/terraform/template";
import { frozenHashes } from "../../core/workload/charts/generated";
import { Blocks } from "../terraform/blocks";
import { shortHash } from "../../core/basics/hash";
import { jsonTemplate } from "../terraform/body";
import { EncodedSecret, FetchedSecret } from "../terraform/expression";
import { hookQuery } from "../terraform/hook";
import { interpolated } from "../terraform/text";
import { run } from "./chart-download";
import type { ChartTemplates } from "./chart-templates";
import type { ClusterStack } from "./cluster-stack";

export interface RenderedChart {
  /** Its objects and hooks, with an expression in each of `places`. */
  readonly manifests: Rendering;
  /** The same with what synth has rendered in those places, except where that depends on a token. */
  readonly sample: Rendering;
  /** By name, the places that are left for the plan to render. */
  readonly places: ReadonlyMap<string, Path>;
  /** The address of the data source that renders them, if there are any. */
  readonly source: string;
  readonly deleteHooks: readonly Fields[];
  /** The names of the generated places that cannot follow a change of the values. */
  readonly frozen: readonly string[];
}

/**
 * Two stand-ins for a token. They differ in every character and in length, so anything derived from them differs too.
 */
const STAND_INS = ["a".repeat(32), "b".repeat(40)] as const;

/**
 * Synth renders a chart to learn its objects, and Terraform renders it again for what must not be synthesized:
 * a Secret's data, what looks like a secret, whatever is made from a token, and whatever the chart generates.
 */
export function renderLeavingSecrets(
  stack: ClusterStack,
  wanted: HelmInputs,
  templates: ChartTemplates,
  values: unknown,
): RenderedChart {
  const [first = "", second = ""] = STAND_INS.map((standIn) => bodyJson(values, () => `"${standIn}"`));
  const hasTokens = first !== second;
  const fitted = { ...wanted, keepsDefaultApis: templates.printKubeVersion };
  const { release, manifests, deleteHooks } = renderWithOwnKinds(fitted, templates, first);
  // The time is as good as random, but only from one second to the next.
  if (templates.calling("now").length > 0) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1000);
  const again = renderChart(run, release, first).manifests;
  const random = differingPaths(manifests, again);
  const computed = hasTokens ? differingPaths(manifests, renderChart(run, release, second).manifests) : [];
  if ([...random, ...computed].some((path) => path.length < 2)) {
    const cause = random.some((path) => path.length < 2) ? "are random" : "depend on a token in the values";
    throw new UserError(
      `the names of the chart's objects ${cause}, so synth cannot know them; set them in plain values`,
    );
  }

  const secrets = Object.entries(manifests).flatMap(([key, manifest]) =>
    fetchedSecrets(manifest).map((path) => [key, ...path]),
  );
  const places = new Map(
    outermost([...secrets, ...random, ...computed]).map((path) => [`at_${shortHash(JSON.stringify(path))}`, path]),
  );
  const name = BOOKKEEPING.chart + releaseLogicalId(releaseKey(release));
  const source = `data.external.${name}`;
  if (places.size > 0) {
    declareRendering(stack, name, values, {
      ...{ address: source, release: toJson(release), random: toJson(random) },
      places: toJson(Object.fromEntries(places)),
      digest: hasTokens ? digestWithout(manifests, [...places.values()]) : "",
    });
  }
  const left = [...places].reduce<unknown>((result, [place, path]) => {
    const isPlainText = ![...random, ...computed].some((other) => startsWith(other, path));
    return withValueAt(result, path, new (isPlainText ? FetchedSecret : EncodedSecret)(`${source}.result.${place}`));
  }, manifests);
  const frozen = frozenHashes(generatedPlaces([manifests, again], random));
  const sample = outermost(computed).reduce<unknown>((result, path) => withValueAt(result, path, UNKNOWN), manifests);
  return { manifests: left as Rendering, sample: sample as Rendering, places, source, deleteHooks, frozen };
}

/** `namespace/name` */
export function releaseKey({ namespace, name }: HelmInputs): string {
  return `${namespace}/${name}`;
}

/** The chart's own CRDs are served too, unless it brings them only where they are not: it would then delete them. */
function renderWithOwnKinds(
  release: HelmInputs,
  templates: ChartTemplates,
  values: string,
): ReturnType<typeof renderChart> & { release: HelmInputs } {
  const rendered = renderChart(run, release, values);
  const own = definedApis(definitionsIn(rendered.manifests)).filter((api) => !release.apiVersions.includes(api));
  if (own.length === 0 || !templates.mention("APIVersions")) return { ...rendered, release };

  const informed = { ...release, apiVersions: [...release.apiVersions, ...own] };
  const second = renderChart(run, informed, values);
  const kept = definedApis(definitionsIn(second.manifests));
  return own.every((api) => kept.includes(api)) ? { ...second, release: informed } : { ...rendered, release };
}

function definitionsIn(manifests: Rendering): Definition[] {
  return Object.values(manifests)
    .filter(({ apiVersion, kind }) => qualifiedKind({ apiVersion: String(apiVersion), kind: String(kind) }) === CRD)
    .flatMap((manifest) => definitionOf(manifest) ?? []);
}

function outermost(paths: readonly Path[]): Path[] {
  return paths.filter((path) => !paths.some((other) => other.length < path.length && startsWith(path, other)));
}

/** The data source's name comes from the release, so that moving the construct changes nothing. */
function declareRendering(
  stack: ClusterStack,
  name: string,
  values: unknown,
  wanted: Omit<ChartQuery, "values" | "caData">,
): void {
  if (stack.internals.node.tryFindChild(name)) throw nameTaken();
  // Hide the values, because a plan prints the query of a data source that it cannot read yet.
  const hidden = interpolated(`sensitive(local.${name})`);
  const query = hookQuery("chart/secrets", { ...wanted, values: hidden, caData: stack.tenantConnection.caData });
  new Blocks(stack.internals, name, () => ({
    locals: { [name]: jsonTemplate(values) },
    data: { external: { [name]: { ...query, depends_on: [CLUSTER] } } },
  }));
}

export function nameTaken(): UserError {
  return new UserError("another HelmChart has the same name and namespace; give this HelmChart another name");
}
