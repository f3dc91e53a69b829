import { type Fields, isFields, isList } from "../values";

/** The middle of each mark by which cdktf finds its tokens in text: `${TfToken[…]}`, and `-8.109…e+298` for a number. */
const INSIDE_TOKEN_MARK = /(?<=\{Tf)(?=Token\[)|(?<=\de)(?=\+298)/;

/** Pieces of the text, none of which looks like a token. There is one if the whole does not. */
export function tokenFreePieces(text: string): string[] {
  return text.split(INSIDE_TOKEN_MARK);
}

/** A copy without the keys that look like tokens. Props cannot have those, but the path of an override can. */
export function withoutTokenKeys<T>(value: T): T {
  if (isList(value)) return value.map(withoutTokenKeys) as T;
  if (!isFields(value)) return value;
  const plain = Object.entries(value as Fields).filter(([key]) => tokenFreePieces(key).length === 1);
  return Object.fromEntries(plain.map(([key, child]) => [key, withoutTokenKeys(child)])) as T;
}
