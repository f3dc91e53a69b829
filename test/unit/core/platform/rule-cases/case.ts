import { parse } from "yaml";
import { apiVersionOf } from "../../../../../core/platform/groups";
import type { Platform } from "../../../../../core/platform/releases";

interface Setting {
  readonly platform?: Platform;
  readonly name?: string;
}

/** A spec in YAML, and all that is found in it: `path` for an error and `path (id)` for a warning, apart by commas. */
export type Row = [spec: string, found: string, setting?: Setting];

export const ON_1_4 = { platform: "1.4" } as const;
export const ON_1_5 = { platform: "1.5" } as const;

export const named = (length: number) => ({ name: "a".repeat(length) });

/** Each row's top-level keys are laid over `base`, in which nothing is found. The value `~base` removes one. */
export function casesOf(kind: string, base: string, rows: Row[], common: Setting = {}) {
  return rows.map(([text, found, setting]) => {
    const { platform = "1.6", name = "demo" } = { ...common, ...setting };
    const merged = Object.entries({ ...parse(`{${base}}`), ...parse(`{${text}}`) });
    const spec = Object.fromEntries(merged.filter(([, value]) => value !== "~base"));
    const manifest = { apiVersion: apiVersionOf(kind), kind, metadata: { name }, spec };
    return {
      title: `${kind}/${name} {${text}} on ${platform}`,
      manifest,
      platform,
      found: found ? found.split(", ") : [],
    };
  });
}
