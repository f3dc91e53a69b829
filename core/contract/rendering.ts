import { createHash } from "node:crypto";
import { UserError } from "../basics/user-error";
import { childOf, type Fields, type Path, withValueAt } from "../basics/values";
import { HelmError, helmTemplate, type HelmInputs, type Run } from "../workload/charts/chart";
import { HOOK_PHASES, type HookEvent, hookEventsOf, type HookPhase, isHook } from "../workload/charts/helm-hooks";
import { bodyJson } from "../yaml/body-json";
import { asWritten } from "./annotations";
import { workloadKey } from "./keys";

// Synth and the hook chart-secrets each render a chart, and must find the same things in the same places.

/** A chart's objects by their key as rendered, and its hooks by their event and position. A path into it starts with that key. */
export type Rendering = Readonly<Record<string, Fields>>;

const HOOK = "hook ";

export function hookKeyPrefix(phase: HookPhase, event: HookEvent): string {
  return `${HOOK}${phase}-${event} `;
}

export function isHookKey(key: Path[number] | undefined): boolean {
  return String(key).startsWith(HOOK);
}

export function renderChart(
  run: Run,
  release: HelmInputs,
  values: string,
): { manifests: Rendering; deleteHooks: Fields[] } {
  const installed = helmTemplate(run, release, values).map(asWritten);
  const upgraded = (release.branchesOnUpgrade ? asUpgrade(run, release, values) : undefined) ?? installed;
  const objects = byKey(installed.filter((manifest) => !isHook(manifest)));
  return {
    manifests: { ...objects, ...hooksFor("install", installed), ...hooksFor("upgrade", upgraded) },
    deleteHooks: installed.filter(
      (hook) => isHook(hook) && hookEventsOf(hook).some((event) => event.endsWith("-delete")),
    ),
  };
}

/** Many charts refuse an upgrade for which `lookup` finds no password. */
function asUpgrade(run: Run, release: HelmInputs, values: string): Fields[] | undefined {
  try {
    return helmTemplate(run, release, values, ["--is-upgrade"]).map(asWritten);
  } catch (error) {
    if (error instanceof HelmError) return undefined;
    throw error;
  }
}

function hooksFor(event: HookEvent, manifests: readonly Fields[]): Rendering {
  const entries = HOOK_PHASES.flatMap((phase) =>
    manifests
      .filter((manifest) => isHook(manifest) && hookEventsOf(manifest).includes(`${phase}-${event}`))
      .map((hook, index) => [`${hookKeyPrefix(phase, event)}${index}`, hook] as const),
  );
  return Object.fromEntries(entries);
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

/** A digest of a rendering without the values at `places`. */
export function digestWithout(objects: Rendering, places: readonly Path[]): string {
  const rest = places.reduce<unknown>((result, path) => withValueAt(result, path, null), objects);
  return createHash("sha256").update(bodyJson(rest)).digest("hex");
}
