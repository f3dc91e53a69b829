import { distance } from "fastest-levenshtein";
import { hasSecret, withoutUserInfo } from "./secret-text";
import { isFields, isList } from "./values";

const LONGEST_QUOTE = 80;
/** How many characters are searched for a secret: enough to recognise any secret that starts in the quoted part. */
const LONGEST_SEARCHED = 2000;

/** Formats a value for a message: short, quoted and on one line. Text that looks like a secret is hidden. */
export function quote(value: unknown): string {
  if (isList(value)) return "a list";
  if (isFields(value)) return "a map";
  if (typeof value !== "string") return String(value);
  const text = withoutUserInfo(value);
  if (hasSecret(text.slice(0, LONGEST_SEARCHED))) return "the value";
  return JSON.stringify(text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text);
}

/** `a, b or c` */
export function listOf(items: readonly string[], conjunction: "and" | "or"): string {
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} ${conjunction} ${items.at(-1) ?? ""}`;
}

const MOST_NAMED = 5;

/** `a, b, c, d, e and 3 more` */
export function listFew(items: readonly string[]): string {
  const more = items.length > MOST_NAMED ? [`${items.length - MOST_NAMED} more`] : [];
  return listOf([...items.slice(0, MOST_NAMED), ...more], "and");
}

/** `1 object`, `2 objects` */
export function countOf(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** The candidate that `word` is most likely a misspelling of. */
export function nearest(word: string, candidates: Iterable<string>): string | undefined {
  const fold = (text: string): string => text.slice(0, LONGEST_QUOTE).toLowerCase().replace(/[_-]/g, "");
  let best: string | undefined;
  let bestDistance = Math.floor(Math.max(1, Math.min(word.length / 3, 3))) + 1;
  for (const candidate of candidates) {
    const apart = distance(fold(word), fold(candidate));
    const isTransposed = apart === 2 && sortedLetters(fold(word)) === sortedLetters(fold(candidate));
    const cost = isTransposed ? 1 : apart;
    if (cost < bestDistance) [best, bestDistance] = [candidate, cost];
  }
  return best;
}

function sortedLetters(text: string): string {
  return text.split("").sort().join("");
}

const MOST_CHOICES = 16;

/** The remedy for an unknown word: the nearest candidate, or else the list of candidates. */
export function didYouMean(word: string, candidates: readonly string[]): string {
  const guess = nearest(word, candidates);
  if (guess !== undefined) return `did you mean ${quote(guess)}?`;
  if (candidates.length === 0) return "remove it";
  const shown = candidates.slice(0, MOST_CHOICES).map((candidate) => candidate || '""');
  const more = candidates.length - shown.length;
  return `use ${listOf(more > 0 ? [...shown, `one of ${more} more`] : shown, "or")}`;
}
