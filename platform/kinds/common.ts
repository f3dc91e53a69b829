import { z } from "zod";
import type { Effect } from "../risk";
import { withFacts } from "../schema/facts";
import { bytes, cores, flag, type Quantity, section, text, type Shared } from "../schema/types";
import { type Preset, PRESETS } from "../sizes";
import { quote } from "../wording";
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
      ? { risk: "ignored", message: `volumes never shrink, so this one stays at ${String(before)}` }
      : undefined,
});

export function volume(fallback: string): z.ZodDefault<z.ZodType<Quantity, Quantity>> {
  return growing.default(fallback);
}

/** The size of a volume in a StatefulSet's claim template, which cannot change at all. */
export function fixedVolume(fallback: string): z.ZodDefault<z.ZodType<Quantity, Quantity>> {
  return risky(bytes(), resized, "ignored", "these volumes keep the size that they were created with").default(
    fallback,
  );
}

export function storageClass(fallback: string): z.ZodDefault<z.ZodString> {
  const onEdit = (before: unknown): Effect => ({
    risk: "ignored",
    message: `no data moves between storage classes, so existing volumes stay in ${before ? quote(before) : "the default one"}`,
  });
  return withFacts(text(...UNQUOTED_NAME), { onEdit }).default(fallback);
}

export const external = risky(flag(false), turnedOn, "exposes", "gets a public address");

const tlsFields = {
  /** Serves TLS to clients. Follows `external` when left out. */
  enabled: z.boolean().optional(),
};

export type TlsFields = Shared<typeof tlsFields>;

/** The switch for TLS towards clients. */
export const clientTls = withFacts(section<[TlsFields]>(tlsFields), { since: "1.5" });

/** `v1.33`, or a spelling with that one meaning: `1.33`, `1.33.0`. */
export type VersionSpelling<V extends string> = V extends `v${infer Bare}`
  ? V | Bare | (Bare extends `${string}.${string}` ? `${V | Bare}.${number}` : never)
  : never;

/**
 * One of `choices`, oldest first. `upgrade` says what raising it disrupts; lowering it is refused, and with
 * `isStepwise` so is skipping one.
 */
export function version<const V extends `v${string}`>(
  choices: readonly V[],
  fallback: NoInfer<V>,
  upgrade: string,
  { isStepwise = false } = {},
): z.ZodDefault<z.ZodType<V, VersionSpelling<V>>> {
  const mend = (value: unknown): unknown => {
    // As a number 1.30 has already lost its zero, so only whole numbers have one meaning.
    if (typeof value !== "string" && !Number.isInteger(value)) return value;
    const spelled = String(value).replace(/^v?/, "v");
    return choices.find((choice) => choice === spelled.replace(/^(v\d+\.\d+)\.\d+$/, "$1")) ?? value;
  };
  const onEdit = (before: unknown, after: unknown): Effect | undefined => {
    const [from, to] = [choices.indexOf(mend(before) as V), choices.indexOf(mend(after) as V)];
    if (from < 0 || to < 0) return { risk: "disrupts", message: upgrade };
    if (to < from) return { risk: "ignored", message: `a downgrade from ${String(before)} is not supported` };
    if (isStepwise && to > from + 1) {
      return { risk: "ignored", message: `skipping a version is refused; go to ${String(choices[from + 1])} first` };
    }
    return to === from ? undefined : { risk: "disrupts", message: upgrade };
  };
  const schema = withFacts(z.enum(choices), { mend, onEdit }) as z.ZodType as z.ZodType<V, VersionSpelling<V>>;
  return schema.default(fallback as never);
}
