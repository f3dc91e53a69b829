export type Scalar = string | number | bigint | boolean | null;

const WORDS = new Map<string, Scalar>([
  ...spellings(true, "y Y yes Yes YES true True TRUE on On ON"),
  ...spellings(false, "n N no No NO false False FALSE off Off OFF"),
  ...spellings(null, " ~ null Null NULL"),
  ...spellings(NaN, ".nan .NaN .NAN"),
  ...spellings(Infinity, ".inf .Inf .INF +.inf +.Inf +.INF"),
  ...spellings(-Infinity, "-.inf -.Inf -.INF"),
]);

function spellings(value: Scalar, words: string): [string, Scalar][] {
  return words.split(" ").map((word) => [word, value]);
}

const INTEGER = /^([-+]?)(?:(0x[\da-f]{1,64}|0o[0-7]{1,64}|0b[01]{1,64}|[1-9]\d{0,19})|0([0-7]{0,64}))$/i;
const FLOAT = /^[-+]?(\.\d+|\d+(\.\d*)?)(e[-+]?\d+)?$/i;

/**
 * What unquoted text means to Kubernetes, whose parser keeps most of YAML 1.1: `no` is false and `0755` is octal, but
 * `1:30` and dates are text. An integer that a number cannot hold comes back as a bigint.
 */
export function resolvePlain(text: string): Scalar {
  const word = WORDS.get(text);
  if (word !== undefined) return word;
  if (!/^[-+.\d]/.test(text)) return text;
  // After a leading point, an underscore counts only between digits.
  const digits = text.replace(text.startsWith(".") ? /(?<=\d)_(?=\d)/g : /_/g, "");
  const integer = parseInteger(digits);
  if (integer !== undefined) return integer;
  return FLOAT.test(digits) && Number.isFinite(Number(digits)) ? Number(digits) : text;
}

function parseInteger(digits: string): number | bigint | undefined {
  const [matched, sign, literal, octal = ""] = INTEGER.exec(digits) ?? [];
  if (matched === undefined) return undefined;
  const integer = BigInt(literal ?? `0o0${octal}`) * (sign === "-" ? -1n : 1n);
  if (integer < -(2n ** 63n) || integer >= 2n ** 64n) return undefined;
  return String(Number(integer)) === String(integer) ? Number(integer) : integer;
}

/** Whether the keys lead to a bound in a CRD's schema. Kubernetes rounds those itself, and they are often 2^63 - 1. */
function isSchemaBound(keys: readonly string[]): boolean {
  return keys.includes("openAPIV3Schema") && ["minimum", "maximum"].includes(keys.at(-1) ?? "");
}

/** Why a scalar under these keys, outermost first, cannot be sent to Kubernetes as written. `undefined` if it can. */
export function whyUnsendable(scalar: Scalar, keys: readonly string[]): string | undefined {
  if (typeof scalar === "bigint" && !isSchemaBound(keys)) {
    return "the integer is too large to keep every digit; put it in quotes";
  }
  const isEndless = typeof scalar === "number" && !Number.isFinite(scalar);
  return isEndless ? "Kubernetes takes no infinite number or NaN; put the value in quotes" : undefined;
}
