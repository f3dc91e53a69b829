import fs from "node:fs";
import { join, resolve } from "node:path";
import { z } from "zod";
import { UserError } from "../../core/basics/user-error";
import { quote } from "../../core/basics/wording";
import { type PublishedChart, publishedChart, referenceOf } from "../../core/workload/charts/chart-reference";
import { parseYaml } from "../../core/yaml/parse";
import { copyChart } from "./chart-copy";
import { lockedArchive } from "./chart-lock";

export interface ChartSource {
  /** The copy to render. */
  readonly path: string;
  /** The references that this synth has added to the lock file. */
  readonly newlyLocked: readonly string[];
}

/** Finds or downloads a chart and the dependencies that its folder lacks, and copies them to `target`. */
export function prepareChart(props: Parameters<typeof publishedChart>[0], target: string): ChartSource {
  const newlyLocked: string[] = [];
  const fetched = (chart: PublishedChart): string => {
    const { file, isNew } = lockedArchive(chart);
    if (isNew) newlyLocked.push(referenceOf(chart));
    return file;
  };
  const published = publishedChart(props);
  const chart = published
    ? fetched(published)
    : localPath(props.chart, "name a chart's folder or archive, or set repo and version for a published chart");
  const subcharts = missingDependencies(chart).flatMap(
    ({ name, repository: repo = "", version }): [string, string][] => {
      if (repo.startsWith("file://")) return [[name, resolve(chart, repo.slice("file://".length))]];
      const dependency = repo.includes("://") ? publishedChart({ chart: name, repo, version }) : undefined;
      return dependency ? [[`${name}-${dependency.version}.tgz`, fetched(dependency)]] : [];
    },
  );
  return { path: copyChart(chart, target, new Map(subcharts)), newlyLocked };
}

/** Helm would take anything but an existing path for a repository or a URL. */
export function localPath(path: string, remedy: string): string {
  if (fs.existsSync(path)) return resolve(path);
  throw new UserError(`${quote(path)} does not exist in ${process.cwd()}; ${remedy}`);
}

const dependenciesSchema = z.object({
  dependencies: z.array(
    z.object({
      name: z.string().regex(/^\w[\w.-]*$/),
      version: z.string().optional(),
      repository: z.string().optional(),
    }),
  ),
});

type Dependency = z.infer<typeof dependenciesSchema>["dependencies"][number];

/** Those that `helm dependency build` would add. A range gives way to the version in Chart.lock. */
function missingDependencies(chart: string): Dependency[] {
  const [wanted = [], locked = []] = ["Chart.yaml", "Chart.lock"].map((name) => dependenciesIn(join(chart, name)));
  const present = fs.existsSync(join(chart, "charts")) ? fs.readdirSync(join(chart, "charts")) : [];
  const isPresent = ({ name }: Dependency): boolean =>
    present.some((entry) => entry === name || entry.replace(/-v?\d+\.\d+.*\.tgz$/, "") === name);
  return wanted
    .filter((dependency) => !isPresent(dependency))
    .map((dependency) => {
      const isRange = !/^v?\d+\.\d+\.\d+(\S*)$/.test(dependency.version ?? "");
      return (isRange ? locked.find(({ name }) => name === dependency.name) : undefined) ?? dependency;
    });
}

/** Helm reports whatever is wrong with the file. */
function dependenciesIn(file: string): Dependency[] | undefined {
  try {
    return dependenciesSchema.parse(parseYaml(fs.readFileSync(file, "utf8"), file)).dependencies;
  } catch {
    return undefined;
  }
}
