import type { z } from "zod";
import type { WarningId } from "../kinds/common/warnings";
import type { Release } from "../releases";
import type { Effect } from "../risk";

/** Text that a field must not contain, mostly because a chart pastes it somewhere unescaped. */
export interface TextRule {
  /** Terraform checks secrets with it, so it has no flags, and only `\uXXXX` beyond what JavaScript and RE2 share. */
  readonly forbidden: RegExp;
  /** Completes a sentence that starts with the value: "has a line break, which breaks the script; remove it". */
  readonly problem: string;
  /** Makes this a warning with that id. */
  readonly warning?: WarningId;
}

/** What a field's zod type cannot say about it. */
export interface Facts {
  /** The first release that has the field. */
  readonly since?: Release;
  /** The values that a release takes, where it takes fewer than the type does. */
  readonly choicesOn?: Partial<Record<Release, readonly string[]>>;
  /** A release's default, where it differs from the type's. */
  readonly defaultOn?: Partial<Record<Release, unknown>>;
  /** `always`: takes only a `Secret`. `optional`: takes text too. Neither is ever quoted in a message. */
  readonly secret?: "always" | "optional";
  /**
   * Charts apply no defaults inside map entries and list items, so constructs send this field's default themselves.
   * `required`: the chart's schema demands the key. `needed`: a template may crash without it, which a rule reports.
   */
  readonly sent?: "required" | "needed";
  /** Rewrites a value into the form that the chart accepts. Constructs apply it, and `validate` suggests the result. */
  readonly mend?: (value: unknown) => unknown;
  readonly text?: readonly TextRule[];
  /** Remedies for keys that people put in this object by mistake, or that older releases had. */
  readonly hints?: Readonly<Record<string, string>>;
  /** The remedy for a value of another type, which an older release took. */
  readonly formerShape?: string;
  /** The type of a field that zod sees only as a custom check. */
  readonly type?: "quantity" | "intOrString" | "free";
  /** What changing the field does to an object that exists. `before` and `after` differ, and have their defaults. */
  readonly onEdit?: (before: unknown, after: unknown) => Effect | undefined;
}

const recorded = new WeakMap<z.ZodType, Facts>();

/** A copy of `schema` that carries these facts as well. */
export function withFacts<T extends z.ZodType>(schema: T, facts: Facts): T {
  const copy = schema.clone();
  recorded.set(copy, mergeFacts(factsOf(schema), facts));
  return copy;
}

export function factsOf(schema: z.ZodType): Facts {
  return recorded.get(schema) ?? {};
}

export function mergeFacts(inner: Facts, outer: Facts): Facts {
  return { ...inner, ...outer, text: [...(inner.text ?? []), ...(outer.text ?? [])] };
}
