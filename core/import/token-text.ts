import { type Fields, isFields, isList } from "../basics/values";

/** The middle of each mark by which cdktf finds its tokens in text: `${TfToken[…]}`, and `-8.109…e+298` for a number. */
const INSIDE_TOKEN_MARK = /(?<=\{Tf)(?=Token\[)|(?<=\de)(?=\+298)/;

/** Splits text so that no piece looks like a cdktf token. Ordinary text stays in one piece. */
export function tokenFreePieces(text: string): string[] {
  return text.split(INSIDE_TOKEN_MARK);
}

/** A copy without the keys that look like cdktf tokens. Props cannot have such keys, but an override's path can. */
export function withoutTokenKeys<T>(value: T): T {
  if (isList(value)) return value.map(withoutTokenKeys) as T;
  if (!isFields(value)) return value;
  const plain = Object.entries(value as Fields).filter(([key]) => tokenFreePieces(key).length === 1);
  return Object.fromEntries(plain.map(([key, child]) => [key, withoutTokenKeys(child)])) as T;
}
