import type { TextRule } from "../../schema/facts";

// What text may not contain, by the place that a chart pastes it into.

export const ONE_LINE: TextRule = {
  // YAML also ends a line at the last three.
  forbidden: /[\r\n\x85\u2028\u2029]/,
  problem: "has a line break, which the chart pastes unescaped; remove it",
};

/** YAML takes these only as escapes. Helm's `quote` writes those, but its `toYaml` does not for all of them. */
export const PRINTABLE: TextRule = {
  // eslint-disable-next-line no-control-regex -- these are what the rule is about
  forbidden: /[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ufffe\uffff]/,
  problem: "has a control character, which changes or breaks the chart's YAML; remove it",
};

/** For text that the chart writes with `toYaml`, which drops or changes these. */
export const THROUGH_YAML: TextRule = { ...PRINTABLE, forbidden: /[\x7f-\x9f\ufffe\uffff]/ };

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
  /\.(inf|Inf|INF|nan|NaN|NAN)/,
].map(({ source }) => source);

export const STAYS_TEXT: TextRule = {
  forbidden: new RegExp(`^(~|${[...new Set(YAML_WORDS)].join("|")}|([-+]_*)?(${YAML_NUMBERS.join("|")}))$`),
  problem: "turns into a number, a boolean or null in the YAML that the chart pastes it into; choose other text",
};

const UNQUOTED = "which changes or breaks the YAML that the chart pastes it into unquoted; choose other text";

/** For text that becomes a plain YAML 1.1 scalar. */
export const PLAIN_YAML: readonly TextRule[] = [
  ONE_LINE,
  PRINTABLE,
  { forbidden: /^([!&*[\]{}|>'"%@`#,]|[-?]([ \t]|$))/, problem: `starts with punctuation, ${UNQUOTED}` },
  { forbidden: /:([ \t]|$)|[ \t]#/, problem: `has ": ", " #" or a final ":", ${UNQUOTED}` },
  { forbidden: /^[ \t]|[ \t]$/, problem: `starts or ends with a space, ${UNQUOTED}` },
  STAYS_TEXT,
];

/** For text that lands between double quotes in YAML or JSON. */
export const IN_DOUBLE_QUOTES: readonly TextRule[] = [
  ONE_LINE,
  PRINTABLE,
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
  forbidden: /[^a-z0-9.-]|(^|\.)[.-]|[.-]$|-\.|^.{254}/,
  problem: "is not a DNS name; use up to 253 lower-case letters, digits, and inner hyphens and dots",
};

/** For text that follows a hyphen in an object's name, and so may start with one. */
export const IN_OBJECT_NAME: TextRule = {
  forbidden: /[^a-z0-9.-]|(^|[.-])\.|\.-|[.-]$|^$/,
  problem: "becomes part of an object's name; use lower-case letters, digits, and inner hyphens and dots",
};

/** For a host that becomes the rule of an Ingress. */
export const NOT_AN_ADDRESS: TextRule = {
  forbidden: /^[0-9]{1,3}(\.[0-9]{1,3}){3}$/,
  problem: "is an IP address, which an Ingress refuses; write a host name",
};

export const UNQUOTED_NAME: readonly TextRule[] = [DNS_NAME, STAYS_TEXT];

export const SECRET_KEY: TextRule = {
  forbidden: /[^A-Za-z0-9._-]|^\.(\.|$)|^.{254}/,
  problem: 'names a key of a Secret; use up to 253 letters, digits, "-", "_" and ".", with no ".." first',
};

export const LABEL_TEXT: readonly TextRule[] = [
  {
    forbidden: /[^A-Za-z0-9._-]|^[._-]|[._-]$|^$/,
    problem: 'becomes part of a label; use letters, digits and inner "-", "_" or "."',
  },
  atMost(63),
];
