import { z } from "zod";
import type { Effect } from "../risk";
import { withFacts } from "../schema/facts";
import { bytes, cores, flag, type Quantity, section, text, type Shared } from "../schema/types";
import { type Preset, PRESETS } from "../sizing/sizes";
import { quote } from "../../basics/wording";
import { lowered, resized, risky, turnedOn } from "./common/edits";
import { UNQUOTED_NAME } from "./common/text";

// The fields that many kinds share.

export const resources = withFacts(
  section({
    /** CPU limit of each pod, such as `2` or `"500m"`. */
    cpu: cores().optional(),
    /** Memory limit of each pod, such as `"2Gi"`. */
    memory: bytes().optional(),
  }),
  {
    hints: {
      limits: "write cpu and memory directly under resources",
      requests: "requests are derived from the limits; write cpu and memory directly under resources",
    },
  },
);

export function preset(fallback: Preset): z.ZodDefault<z.ZodType<Preset, Preset>> {
  return z.enum(PRESETS).default(fallback);
}

/** The two fields that size a pod. */
export function podFields(fallback: Preset): PodFields {
  return { resources, resourcesPreset: preset(fallback) };
}

export type PodFields = {
  /** Limits of each pod, overriding the preset key by key. */
  resources: typeof resources;
  /** CPU and memory limits of each pod, by name. */
  resourcesPreset: ReturnType<typeof preset>;
};

/** The size of a volume, which can grow but never shrink. */
export const growing = withFacts(bytes(), {
  onEdit: (before, after) =>
    lowered(before, after)
      ? { risk: "impossible", message: `volumes never shrink; keep ${String(before)} or more` }
      : undefined,
});

export function volume(fallback: string): z.ZodDefault<z.ZodType<Quantity, Quantity>> {
  return growing.default(fallback);
}

/** The size of a volume in a StatefulSet's claim template, which cannot change at all. */
export function fixedVolume(fallback: string): z.ZodDefault<z.ZodType<Quantity, Quantity>> {
  const onEdit = (before: unknown, after: unknown): Effect | undefined =>
    resized(before, after)
      ? { risk: "impossible", message: `these volumes cannot be resized; keep ${String(before)}` }
      : undefined;
  return withFacts(bytes(), { onEdit }).default(fallback);
}

/** The effect of changing a storage class from `before`. */
export function reclassed(before: unknown): Effect {
  const remedy = before ? `keep ${quote(before)}` : "leave the field out";
  return { risk: "impossible", message: `no data moves between storage classes; ${remedy}` };
}

export function storageClass(fallback: string): z.ZodDefault<z.ZodString> {
  return withFacts(text(...UNQUOTED_NAME), { onEdit: reclassed }).default(fallback);
}

export const external = risky(flag(false), turnedOn, "exposes", "gets a public address");

const tlsFields = {
  /** Serves TLS to clients. Follows `external` when left out. */
  enabled: z.boolean().optional(),
};

export type TlsFields = Shared<typeof tlsFields>;

/** The switch for TLS towards clients. */
export const clientTls = withFacts(section<[TlsFields]>(tlsFields), { since: "1.5" });

/** A version such as `v1.33`, or another spelling that can only mean that version: `1.33`, `1.33.0`. */
export type VersionSpelling<V extends string> = V extends `v${infer Bare}`
  ? V | Bare | (Bare extends `${string}.${string}` ? `${V | Bare}.${number}` : never)
  : never;

/**
 * A version field. `choices` are oldest first, and `upgrade` says what an upgrade disrupts. A downgrade is refused, and
 * with `isStepwise` so is skipping a version.
 */
export function version<const V extends `v${string}`>(
  choices: readonly V[],
  fallback: NoInfer<V>,
  upgrade: string,
  { isStepwise = false } = {},
): z.ZodDefault<z.ZodType<V, VersionSpelling<V>>> {
  const mend = (value: unknown): unknown => {
    // The number 1.30 has already become 1.3, so the only numbers that are accepted are whole numbers.
    if (typeof value !== "string" && !Number.isInteger(value)) return value;
    const spelled = String(value).replace(/^v?/, "v");
    return choices.find((choice) => choice === spelled.replace(/^(v\d+\.\d+)\.\d+$/, "$1")) ?? value;
  };
  const onEdit = (before: unknown, after: unknown): Effect | undefined => {
    const [from, to] = [choices.indexOf(mend(before) as V), choices.indexOf(mend(after) as V)];
    if (from < 0 || to < 0) return { risk: "disrupts", message: upgrade };
    if (to < from) return { risk: "impossible", message: `a downgrade is not supported; keep ${String(before)}` };
    if (isStepwise && to > from + 1) {
      return { risk: "impossible", message: `skipping a version is refused; go to ${String(choices[from + 1])} first` };
    }
    return to === from ? undefined : { risk: "disrupts", message: upgrade };
  };
  const schema = withFacts(z.enum(choices), { mend, onEdit }) as z.ZodType as z.ZodType<V, VersionSpelling<V>>;
  return schema.default(fallback as never);
}
