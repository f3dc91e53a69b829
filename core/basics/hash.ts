import { hash } from "node:crypto";

export const SHORT_HASH_LENGTH = 16;

/** Enough of a hash to tell texts apart. Anyone who can guess the text can confirm it. */
export function shortHash(text: string): string {
  return hash("sha256", text).slice(0, SHORT_HASH_LENGTH);
}
