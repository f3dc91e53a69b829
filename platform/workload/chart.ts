import { createHash } from "node:crypto";
import { bodyJson } from "../body-json";
import { withoutServerFields } from "../exported";
import { UserError } from "../user-error";
import { childOf, type Fields, isFields, isList, type Path, valueAt, withValueAt } from "../values";
import { MAX_FILE_BYTES } from "../yaml/limits";
import { readManifests } from "../yaml/manifests";
import { CRD } from "./built-in-kinds";
import { workloadKey } from "./identity";

/** Everything that decides how a chart renders, but for the values written in code. Paths are absolute. */
export interface Release {
  readonly chart: string;
  readonly name: string;
  readonly namespace: string;
  readonly valuesFiles: readonly string[];
  readonly apiVersions: readonly string[];
  readonly kubeVersion?: string;
}

/** A chart's manifests by their key as rendered. A path into it starts with that key. */
export type Rendering = Readonly<Record<string, Fields>>;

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
export function renderChart(run: Run, release: Release, values: string): { objects: Rendering; hooks: Fields[] } {
  const { chart, name, namespace, valuesFiles, apiVersions, kubeVersion } = release;
  const args = [
    ...["template", name, chart, `--namespace=${namespace}`, "--include-crds"],
    ...(kubeVersion === undefined ? [] : [`--kube-version=${kubeVersion}`]),
    ...apiVersions.map((version) => `--api-versions=${version}`),
    // The flag is read as a line of CSV.
    ...[...valuesFiles, "-"].map((file) => `--values="${file.replaceAll('"', '""')}"`),
  ];
  const { status, stdout, stderr, error } = run("helm", args, {
    input: values,
    maxBuffer: MAX_FILE_BYTES,
    timeout: TIMEOUT_MS,
  });
  if (status !== 0)
    throw status === null ? notRun(error) : new HelmError(`helm template failed: ${stderr.toString().trim()}`);

  const manifests = readManifests(stdout, "the output of helm template").map(({ manifest }) =>
    withoutServerFields(manifest),
  );
  return { objects: byKey(manifests.filter((manifest) => !isHook(manifest))), hooks: manifests.filter(isHook) };
}

function notRun(error: Error | undefined): UserError {
  const reasons: Fields = {
    ENOENT: "helm cannot be started; install Helm 3 or 4 and put it on PATH",
    ENOBUFS: `the chart renders more than ${MAX_FILE_BYTES / 2 ** 20} MiB, which is the limit; split it`,
    ETIMEDOUT: `helm template ran for more than ${TIMEOUT_MS / 1000} seconds; run it by hand to see why`,
  };
  const known = childOf(reasons, (error as { code?: string } | undefined)?.code ?? "");
  return new UserError(typeof known === "string" ? known : `helm did not finish: ${error?.message ?? "it was killed"}`);
}

export function hookEventsOf(manifest: Fields): string[] {
  const events = valueAt(manifest, ["metadata", "annotations", "helm.sh/hook"]);
  return typeof events === "string" ? events.split(",").map((event) => event.trim()) : [];
}

/** A CRD is a hook only to be applied first, which it is anyway. */
function isHook(manifest: Fields): boolean {
  return hookEventsOf(manifest).length > 0 && manifest.kind !== CRD;
}

export function renderedKey({ apiVersion, kind, metadata }: Fields): string {
  const text = (value: unknown): string => (typeof value === "string" ? value : "");
  const [name, namespace] = [text(childOf(metadata, "name")), text(childOf(metadata, "namespace"))];
  return workloadKey({ apiVersion: text(apiVersion), kind: text(kind), name, namespace });
}

/** Subcharts often bring the same CRD, which Helm installs once. */
function byKey(manifests: readonly Fields[]): Rendering {
  const objects = new Map<string, Fields>();
  for (const manifest of manifests) {
    const key = renderedKey(manifest);
    if (objects.has(key) && bodyJson(objects.get(key)) !== bodyJson(manifest)) {
      throw new UserError(`the chart renders ${key} twice, and differently; turn one of them off in its values`);
    }
    objects.set(key, manifest);
  }
  return Object.fromEntries(objects);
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

/** Stands for all of a rendering but these places. */
export function digestWithout(objects: Rendering, places: readonly Path[]): string {
  const rest = places.reduce<unknown>((result, path) => withValueAt(result, path, null), objects);
  return createHash("sha256").update(bodyJson(rest)).digest("hex");
}
