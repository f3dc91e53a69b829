import type { z } from "zod";
import { type TextRule, withFacts } from "../../schema/facts";
import { type SecretSlot, textLike } from "../../schema/types";
import { PRINTABLE } from "./text";

const UNEVEN =
  "has a first line that is indented deeper than a later one, which breaks the chart's YAML; indent it less";

const IN_BLOCK: readonly TextRule[] = [
  PRINTABLE,
  {
    forbidden: /\r[^\r\n]|[\u2028\u2029]/,
    problem: "has a line break that the chart does not indent after; end each line with LF or CRLF",
  },
  { forbidden: /^[ \r\n]*\t/, problem: "starts with a tab, which breaks the chart's YAML; remove it" },
  // As much of `isEvenlyIndented` as Terraform can check in a secret.
  { forbidden: /^[\r\n]* [\s\S]*\n[^ \r\n]/, problem: UNEVEN },
];

/** YAML takes a block's depth from its first line, and from any blank line before that which is deeper. */
function isEvenlyIndented(text: string): boolean {
  const lines = text.split(/\r?\n/).map((line) => ({ depth: line.search(/[^ ]|$/), isBlank: !/[^ ]/.test(line) }));
  const first = lines.findIndex(({ isBlank }) => !isBlank);
  const blockDepth = lines.slice(0, first + 1).reduce((deepest, { depth }) => Math.max(deepest, depth), 0);
  return lines.every(({ depth, isBlank }) => isBlank || depth >= blockDepth);
}

/** Lines that the chart indents under a YAML `|`. They often hold a secret. */
export const textBlock: z.ZodType<string, string | SecretSlot> = withFacts(
  textLike(isEvenlyIndented, UNEVEN, ...IN_BLOCK),
  { secret: "optional" },
);
