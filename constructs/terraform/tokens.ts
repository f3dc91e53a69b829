import { type IResolvable, Tokenization } from "cdktf";
import { Deferred, isFields, isList, mapValues, withoutUnset } from "../../core/basics/values";
import { MAX_DEPTH } from "../../core/yaml/limits";
import { mark } from "../../core/basics/mark";

/** Literal text and tokens, in order. A token alone stands for a value of any type. */
export class Tokens extends Deferred {
  static {
    mark(this, "Tokens");
  }

  readonly isSecret = false;

  constructor(readonly parts: readonly (string | IResolvable)[]) {
    super();
  }
}

/** A value in props that cannot be written to a manifest. */
export class Unsendable extends Deferred {
  static {
    mark(this, "Unsendable");
  }

  readonly isSecret = false;

  constructor(readonly problem: string) {
    super();
  }
}

/** A copy of props as plain data, without unset keys, and with cdktf's encoded tokens made visible as `Tokens`. */
export function capture(value: unknown, ancestors: readonly unknown[] = []): unknown {
  if (typeof value === "string") return captureText(value);
  if (value === null || value === undefined || typeof value === "boolean") return value;
  if (value instanceof Deferred) return value;
  const token = tokenIn(value);
  if (token) return new Tokens([token]);
  if (typeof value === "number") return captureNumber(value);
  if (ancestors.includes(value)) return new Unsendable("contains itself; pass plain data");
  if (ancestors.length >= MAX_DEPTH)
    return new Unsendable(`nests more than ${MAX_DEPTH} deep, which is the limit; flatten it`);
  const inside = [...ancestors, value];
  if (isList(value)) return value.filter((item) => item !== undefined).map((item) => capture(item, inside));
  if (!isFields(value))
    return new Unsendable(`${describe(value)} cannot be sent; pass text, a number, a list or a plain object`);
  if (Object.keys(value).some((key) => captureText(key) instanceof Tokens)) {
    return new Unsendable("has a token as a key, which synth cannot check or protect; write the key as plain text");
  }
  return mapValues(withoutUnset(value), (child) => capture(child, inside));
}

function captureNumber(value: number): number | Unsendable {
  if (!Number.isFinite(value)) return new Unsendable(`${value} is not a finite number; check how it is computed`);
  // A number with an exponent is written as a float, where nobody expects every digit to be kept.
  if (Math.abs(value) <= Number.MAX_SAFE_INTEGER || String(value).includes("e")) return value;
  return new Unsendable(`${value} is too large to keep its digits; write it as text`);
}

function describe(value: unknown): string {
  return typeof value === "object" ? `an instance of ${value?.constructor.name ?? "a class"}` : `a ${typeof value}`;
}

/** The token that a number, list, map or object stands for. */
function tokenIn(value: unknown): IResolvable | undefined {
  if (typeof value === "number") return value < -1e289 ? lookUp(value) : undefined;
  if (Tokenization.isResolvable(value)) return value;
  const members: readonly unknown[] = isList(value) ? value : isFields(value) ? Object.keys(value) : [];
  const [only] = members;
  const looksEncoded =
    typeof only === "number" ? only < -1e289 : typeof only === "string" && /^[#&]\{TfToken\[/.test(only);
  if (members.length !== 1 || !looksEncoded) return undefined;
  return typeof only === "number" ? attempt(() => Tokenization.reverseNumberList(value as number[])) : lookUp(value);
}

const ENCODED_TOKEN = /(\$\{TfToken\[[\w:.-]+\]\}|-8\.\d+e\+298)/;

function captureText(text: string): string | Tokens {
  if (!ENCODED_TOKEN.test(text)) return text;
  const parts = text
    .split(ENCODED_TOKEN)
    .map((part, index) => (index % 2 === 0 ? part : (lookUp(part.startsWith("$") ? part : Number(part)) ?? part)))
    .filter((part) => part !== "");
  return parts.every((part) => typeof part === "string") ? text : new Tokens(parts);
}

function lookUp(encoded: unknown): IResolvable | undefined {
  return attempt(() => Tokenization.reverse(encoded)[0]);
}

/** cdktf throws for text that only looks like one of its tokens, which is then just text. */
function attempt(reverse: () => IResolvable | undefined): IResolvable | undefined {
  try {
    return reverse();
  } catch {
    return undefined;
  }
}
