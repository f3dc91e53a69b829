import { UserError } from "../../basics/user-error";
import { quote } from "../../basics/wording";

/** One version of a chart in a repository or an OCI registry. */
export interface PublishedChart {
  /** Without a slash at the end. For a registry, it starts with `oci://`. */
  readonly repo: string;
  readonly name: string;
  readonly version: string;
}

interface ChartProps {
  readonly chart: string;
  readonly repo?: string;
  readonly version?: string;
}

const EXACT_VERSION = /^v?\d+\.\d+\.\d+(-[\w.-]+)?(\+[\w.-]+)?$/;
const NAME = /^\w[\w.-]*$/;

/** The published chart that these props name, or nothing for a local one. */
export function publishedChart({ chart, repo, version }: ChartProps): PublishedChart | undefined {
  if (repo !== undefined) return checked(repo, chart, version);
  const [, registry, name = "", tag] = /^(oci:\/\/.+)\/([^/:]+)(?::([^/]+))?$/.exec(chart) ?? [];
  if (registry === undefined) {
    if (version === undefined) return undefined;
    throw new UserError("version is set, but the chart is a local one; set repo too, or remove version");
  }
  if (tag !== undefined && version !== undefined && tag !== version) {
    throw new UserError(`${quote(chart)} names another version than ${quote(version)}; keep one of them`);
  }
  return checked(registry, name, version ?? tag);
}

function checked(repo: string, name: string, version: string | undefined): PublishedChart {
  if (/^\w+:\/\/[^/]*@/.test(repo)) {
    throw new UserError(
      "the URL has a user in it; remove that, and sign in with `helm repo add` or `helm registry login`",
    );
  }
  if (!/^(https?|oci):\/\/[^\s?#]+$/.test(repo) || !URL.canParse(repo)) {
    throw new UserError(`${quote(repo)} is not a repository's URL; write it like "https://charts.example.com"`);
  }
  if (!NAME.test(name)) {
    throw new UserError(`${quote(name)} is not the name of a chart; write the name alone, such as "operator"`);
  }
  if (version === undefined || !EXACT_VERSION.test(version)) {
    const problem = version === undefined ? "needs a version" : `cannot be locked at ${quote(version)}`;
    throw new UserError(`the chart ${name} ${problem}; set version to an exact one, such as "1.2.3"`);
  }
  return { repo: withoutEndSlash(repo), name, version };
}

export function withoutEndSlash(url: string): string {
  return url.replace(/\/$/, "");
}

/** Its key in the lock file, which is stored: `https://charts.example.com/operator:1.2.3`. */
export function referenceOf({ repo, name, version }: PublishedChart): string {
  return `${repo}/${name}:${version}`;
}
