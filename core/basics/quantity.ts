export const MEBIBYTE = 2 ** 20;
export const GIBIBYTE = 2 ** 30;

const SUFFIXES = new Map<string, number>([
  ["n", 1e-9],
  ["u", 1e-6],
  ["m", 1e-3],
  ...["k", "M", "G", "T", "P", "E"].map((suffix, index) => [suffix, 1000 ** (index + 1)] as const),
  ...["Ki", "Mi", "Gi", "Ti", "Pi", "Ei"].map((suffix, index) => [suffix, 1024 ** (index + 1)] as const),
]);

const QUANTITY = /^([+-]?(?:\d+(?:\.\d*)?|\.\d+))(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d+))?$/;

/** Parses a Kubernetes quantity such as `500m` or `10Gi` into cores or bytes. `undefined` if the value is invalid. */
export function parseQuantity(value: unknown): number | undefined {
  if (typeof value === "number") return Number.isFinite(value) ? value : undefined;
  const match = typeof value === "string" ? QUANTITY.exec(value) : null;
  if (!match) return undefined;
  const [, digits, suffix = "", exponent = "0"] = match;
  const amount = Number(digits) * (SUFFIXES.get(suffix) ?? 10 ** Number(exponent));
  // Rounding makes 0.3 and 300m the same number.
  return Number.isInteger(amount) ? amount : Number(amount.toPrecision(15));
}

/** `512Mi`, `1.5Gi` */
export function formatMemory(bytes: number): string {
  const [unit, suffix] = bytes < GIBIBYTE ? [MEBIBYTE, "Mi"] : [GIBIBYTE, "Gi"];
  return `${Number((bytes / unit).toFixed(2))}${suffix}`;
}
