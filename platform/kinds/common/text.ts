import type { TextRule } from "../../schema/facts";

// What text may not contain, by the place that a chart pastes it into.

export const ONE_LINE: TextRule = {
  forbidden: /[\r\n]/,
  problem: "has a line break, which the chart pastes unescaped; remove it",
};

export const NOT_EMPTY: TextRule = { forbidden: /^$/, problem: "is empty; write a name" };

export const NO_SPACE: TextRule = {
  forbidden: /[ \t\r\n]/,
  problem: "has white space, which the chart pastes unescaped; remove it",
};

export function atMost(length: number): TextRule {
  return { forbidden: new RegExp(`^.{${length + 1}}`), problem: `has more than ${length} characters; shorten it` };
}

const YAML_WORDS = ["y", "yes", "n", "no", "on", "off", "true", "false", "null"].flatMap((word) => [
  word,
  word.toUpperCase(),
  word.charAt(0).toUpperCase() + word.slice(1),
]);

const YAML_NUMBERS = [
  /([0-9][0-9_]*(\.[0-9_]*)?|\.[0-9][0-9_]*)([eE][-+]?[0-9][0-9_]*)?/,
  /0([xX][0-9a-fA-F_]+|[oO][0-7_]+|[bB][01_]+)/,
  /[1-9][0-9_]*(:[0-5]?[0-9])+(\.[0-9_]*)?/,
  /\.(inf|Inf|INF|nan|NaN|NAN)/,
].map(({ source }) => source);

export const STAYS_TEXT: TextRule = {
  forbidden: new RegExp(`^(~|${[...new Set(YAML_WORDS)].join("|")}|[-+]?_*(${YAML_NUMBERS.join("|")}))$`),
  problem: "turns into a number, a boolean or null in the YAML that the chart pastes it into; choose other text",
};

const UNQUOTED = "which changes or breaks the YAML that the chart pastes it into unquoted; choose other text";

/** For text that becomes a plain YAML 1.1 scalar. */
export const PLAIN_YAML: readonly TextRule[] = [
  ONE_LINE,
  // eslint-disable-next-line no-control-regex -- these are what the rule is about
  { forbidden: /[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]/, problem: `has a control character, ${UNQUOTED}` },
  { forbidden: /^([!&*[\]{}|>'"%@`#,]|[-?]([ \t]|$))/, problem: `starts with punctuation, ${UNQUOTED}` },
  { forbidden: /:([ \t]|$)|[ \t]#/, problem: `has ": ", " #" or a final ":", ${UNQUOTED}` },
  { forbidden: /^[ \t]|[ \t]$/, problem: `starts or ends with a space, ${UNQUOTED}` },
  STAYS_TEXT,
];

/** For text that lands between double quotes in YAML or JSON. */
export const IN_DOUBLE_QUOTES: readonly TextRule[] = [
  ONE_LINE,
  {
    forbidden: /["\\]/,
    problem: "has a double quote or a backslash, which the chart pastes between quotes unescaped; choose other text",
  },
];

export const DNS_LABEL: readonly TextRule[] = [
  {
    forbidden: /[^a-z0-9-]|^-|-$|^$/,
    problem: "becomes part of an object's name; use lower-case letters, digits and inner hyphens",
  },
  atMost(63),
];

/** The name of a Kubernetes object or a host. Empty text passes, as it mostly means "the default". */
export const DNS_NAME: TextRule = {
  forbidden: /[^a-z0-9.-]|(^|\.)[.-]|[.-]$|-\./,
  problem: "is not a DNS name; use lower-case letters, digits, and inner hyphens and dots",
};

export const UNQUOTED_NAME: readonly TextRule[] = [DNS_NAME, STAYS_TEXT];

export const SECRET_KEY: TextRule = {
  forbidden: /[^A-Za-z0-9._-]/,
  problem: 'names a key of a Secret; use letters, digits, "-", "_" and "."',
};

export const LABEL_TEXT: readonly TextRule[] = [
  {
    forbidden: /[^A-Za-z0-9._-]|^[._-]|[._-]$|^$/,
    problem: 'becomes part of a label; use letters, digits and inner "-", "_" or "."',
  },
  atMost(63),
];
