import { z } from "zod";
import { parseQuantity } from "../quantity";
import type { Effect } from "../risk";
import { type TextRule, withFacts } from "../schema/facts";
import { bytes, cores, flag, type Quantity, section, text } from "../schema/types";
import { type Preset, PRESETS } from "../sizes";
import { quote } from "../wording";

// The fields that many kinds share.

export const ONE_LINE: TextRule = {
  forbidden: /[\r\n]/,
  problem: "has a line break, which the chart pastes unescaped; remove it",
};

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

/** The size of a volume, which can grow but never shrink. */
export function volume(fallback: string): z.ZodDefault<z.ZodType<Quantity, Quantity>> {
  const onEdit = (before: unknown, after: unknown): Effect | undefined =>
    (parseQuantity(after) ?? Infinity) < (parseQuantity(before) ?? 0)
      ? { risk: "ignored", message: `volumes never shrink, so this one stays at ${String(before)}` }
      : undefined;
  return withFacts(bytes(), { onEdit }).default(fallback);
}

export function storageClass(fallback: string): z.ZodDefault<z.ZodString> {
  const onEdit = (before: unknown): Effect => ({
    risk: "ignored",
    message: `no data moves between storage classes, so existing volumes stay in ${before ? quote(before) : "the default one"}`,
  });
  return withFacts(text(ONE_LINE), { onEdit }).default(fallback);
}

export const external = withFacts(flag(false), {
  onEdit: (_before, after) => (after ? { risk: "exposes", message: "gets a public address" } : undefined),
});

/** `v1.33`, or a spelling with that one meaning: `1.33`, `1.33.0`. */
export type VersionSpelling<V extends string> = V extends `v${infer Bare}`
  ? V | Bare | (Bare extends `${string}.${string}` ? `${V | Bare}.${number}` : never)
  : never;

/** One of `choices`, oldest first. `upgrade` says what raising it disrupts; lowering it is refused. */
export function version<const V extends `v${string}`>(
  choices: readonly V[],
  fallback: NoInfer<V>,
  upgrade: string,
): z.ZodDefault<z.ZodType<V, VersionSpelling<V>>> {
  const mend = (value: unknown): unknown => {
    // As a number 1.30 has already lost its zero, so only whole numbers have one meaning.
    if (typeof value !== "string" && !Number.isInteger(value)) return value;
    const spelled = String(value).replace(/^v?/, "v");
    return choices.find((choice) => choice === spelled.replace(/^(v\d+\.\d+)\.\d+$/, "$1")) ?? value;
  };
  const onEdit = (before: unknown, after: unknown): Effect =>
    choices.indexOf(after as V) < choices.indexOf(before as V)
      ? { risk: "ignored", message: `a downgrade from ${String(before)} is not supported` }
      : { risk: "disrupts", message: upgrade };
  const schema = withFacts(z.enum(choices), { mend, onEdit }) as z.ZodType as z.ZodType<V, VersionSpelling<V>>;
  return schema.default(fallback as never);
}
