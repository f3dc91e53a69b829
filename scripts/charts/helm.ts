import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { unicodeEscapes } from "../../core/basics/escape";
import type { Fields } from "../../core/basics/values";
import { readDocuments } from "../../core/yaml/parse";
import { Source } from "../../core/yaml/source";
import { toolPath } from "../../sandbox/tools";
import type { Chart } from "./source";
import { PLATFORM_VALUES } from "./stand-ins";

/** An object of a tenant, less its kind. */
export interface Subject {
  readonly name: string;
  readonly namespace: string;
  readonly spec: Fields;
}

/** What Helm makes of a subject. */
export type Rendering = { readonly failure: string } | { readonly objects: readonly Fields[] };

/** Runs `helm template` on a folder, with these values, and returns what it prints or its error. */
export function helmTemplate(
  directory: string,
  values: Fields,
  { release = "oracle", namespace = "default" } = {},
): { readonly failure: string } | { readonly output: string } {
  const home = path.dirname(directory);
  const valuesFile = path.join(home, "values.json");
  // Helm 4.2 silently drops a last line that has no line break and is a multiple of 4096 bytes long.
  fs.writeFileSync(valuesFile, `${asciiJson(values)}\n`);
  const args = ["template", release, directory, "--namespace", namespace, "--values", valuesFile];
  // With no kubeconfig in its environment, Helm can reach no cluster.
  const env = { HOME: home, GOGC: "400", GOMAXPROCS: "1" };
  const { error, status, signal, stdout, stderr } = spawnSync(toolPath("helm"), args, {
    env,
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  if (error) throw error;
  if (signal) throw new Error(`Helm was ended by ${signal} while it rendered ${path.basename(directory)}`);
  return status === 0 ? { output: stdout } : { failure: stderr };
}

/** Helm reads a values file as YAML, which takes some characters only as escapes. */
function asciiJson(value: unknown): string {
  return JSON.stringify(value).replace(/[\x7f-\ud7ff\ue000-\uffff]/g, unicodeEscapes);
}

/** Renders one subject with a Helm process of its own: slow, and the measure for the batches. */
export function renderAlone(chart: Chart, directory: string, { name, namespace, spec }: Subject): Rendering {
  const result = helmTemplate(directory, { ...spec, ...PLATFORM_VALUES }, { release: chart.prefix + name, namespace });
  if ("failure" in result) return result;
  return { objects: readDocuments(new Source(result.output, chart.kind)).map(({ value }) => value as Fields) };
}
