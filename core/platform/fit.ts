import { childOf, formatPath } from "../basics/values";
import { findKind, kindsOf } from "./catalogue";
import { specSchemas } from "./cloud/cloud-kind";
import { PLATFORM_MODULES } from "./devspace";
import { hasChart } from "./groups";
import type { Kind } from "./kind";
import { type Platform, PLATFORMS } from "./releases";
import { compareSchema } from "./schema/compare";

export interface Fit {
  readonly platform: Platform;
  /** How the cloud differs from that platform. */
  readonly details: string[];
}

/**
 * The platforms that differ least from a cloud, judged by its served kinds and, if it has one, its OpenAPI document.
 */
export function bestFits(served: readonly string[], document: unknown): Fit[] {
  const specs = specSchemas(document);
  const fits = PLATFORMS.map((platform) => ({ platform, details: differences(specs, platform, served) }));
  const fewest = Math.min(...fits.map(({ details }) => details.length));
  return fits.filter(({ details }) => details.length === fewest);
}

function differences(specs: ReadonlyMap<string, unknown>, platform: Platform, served: readonly string[]): string[] {
  const modelled = kindsOf(platform);
  const unmodelled = served.filter((name) => {
    const kind = findKind(name);
    // Backup plans are on every platform, and not in the catalogue.
    return kind ? !modelled.includes(kind) : hasChart(name) && !PLATFORM_MODULES.includes(name);
  });
  return [
    ...unmodelled.map((name) => `${name} is served, but not in the model`),
    ...modelled.flatMap((kind) => {
      if (served.includes(kind.kind)) return fieldDifferences(kind, specs.get(kind.kind), platform);
      return kind.isOptional ? [] : [`${kind.kind} is in the model, but not served`];
    }),
  ];
}

function fieldDifferences(kind: Kind, schema: unknown, platform: Platform): string[] {
  // A schema without types, such as the sandbox's, tells only which fields there are.
  const isNamesOnly = childOf(schema, "type") === undefined;
  return compareSchema(kind, schema, platform)
    .filter(({ aspect }) => !isNamesOnly || aspect !== "required")
    .map(({ path, message }) => `${kind.kind} ${formatPath(["spec", ...path])}: ${message}`);
}
