import { UserError } from "../../basics/user-error";
import { childOf, type Fields, isFields, isList, type Path } from "../../basics/values";
import { MAX_FILE_BYTES } from "../../yaml/limits";
import { readManifests } from "../../yaml/manifests";
import { END_OF_DEFAULTS } from "./capabilities";

/** Everything that decides how a chart renders, but for the values written in code. Paths are absolute. */
export interface HelmInputs {
  readonly chart: string;
  readonly name: string;
  readonly namespace: string;
  readonly valuesFiles: readonly string[];
  /** All of `.Capabilities.APIVersions`. */
  readonly apiVersions: readonly string[];
  readonly kubeVersion?: string;
  /** Whether a template asks if this is an install or an upgrade. */
  readonly branchesOnUpgrade: boolean;
  /** Leaves Helm's own `.Capabilities` in place, with the removed API versions that it claims. */
  readonly keepsDefaultApis?: boolean;
}

/** `spawnSync`, which this folder cannot import. */
export type Run = (
  command: string,
  args: string[],
  options: { input: string; maxBuffer: number; timeout: number },
) => { status: number | null; stdout: Buffer; stderr: Buffer; error?: Error };

const TIMEOUT_MS = 120_000;

/** What helm printed when it failed, which may quote values. */
export class HelmError extends UserError {}

/** Runs `helm template`. The values go through its standard input, so they are in no file and no list of processes. */
export function helmTemplate(run: Run, release: HelmInputs, values: string, flags: readonly string[] = []): Fields[] {
  const { chart, name, namespace, valuesFiles, apiVersions, kubeVersion } = release;
  const args = [
    ...["template", name, chart, `--namespace=${namespace}`, "--include-crds", ...flags],
    ...(kubeVersion === undefined ? [] : [`--kube-version=${kubeVersion}`]),
    ...[...(release.keepsDefaultApis ? [] : [END_OF_DEFAULTS]), ...apiVersions].map(
      (version) => `--api-versions=${version}`,
    ),
    // The flag is read as a line of CSV.
    ...[...valuesFiles, "-"].map((file) => `--values="${file.replaceAll('"', '""')}"`),
  ];
  // Helm 4.2 silently drops a last line that has no line break and is a multiple of 4096 bytes long.
  return readManifests(runHelm(run, args, `${values}\n`), "the output of helm template").map(
    ({ manifest }) => manifest,
  );
}

/** Returns what helm has printed. */
export function runHelm(run: Run, args: string[], input = ""): Buffer {
  const { status, stdout, stderr, error } = run("helm", args, {
    input,
    maxBuffer: MAX_FILE_BYTES,
    timeout: TIMEOUT_MS,
  });
  if (status === 0) return stdout;
  if (status === null) throw notRun(error, args[0] ?? "");
  throw new HelmError(`helm ${args[0] ?? ""} failed: ${stderr.toString().trim()}`);
}

function notRun(error: Error | undefined, command: string): UserError {
  const reasons: Fields = {
    ENOENT: "helm cannot be started; install Helm 3 or 4 and put it on PATH",
    ENOBUFS: `the chart renders more than ${MAX_FILE_BYTES / 2 ** 20} MiB, which is the limit; split it`,
    ETIMEDOUT: `helm ${command} ran for more than ${TIMEOUT_MS / 1000} seconds; run it by hand to see why`,
  };
  const known = childOf(reasons, (error as { code?: string } | undefined)?.code ?? "");
  return new UserError(typeof known === "string" ? known : `helm did not finish: ${error?.message ?? "it was killed"}`);
}

/** The innermost places that hold all the differences between two values. */
export function differingPaths(a: unknown, b: unknown, path: Path = []): Path[] {
  const keysOf = (value: unknown): Path | undefined =>
    isList(value) ? [...value.keys()] : isFields(value) ? Object.keys(value).sort() : undefined;
  const keys = keysOf(a);
  if (!keys || isList(a) !== isList(b) || JSON.stringify(keys) !== JSON.stringify(keysOf(b)))
    return a === b ? [] : [path];
  return keys.flatMap((key) => differingPaths(childOf(a, key), childOf(b, key), [...path, key]));
}
