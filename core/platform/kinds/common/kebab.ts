import { DNS_NAME } from "./text";

// Splits a name into words. A run of capitals leaves its last letter to the next word: "HTTP" and "Log" in "HTTPLog".
// Punctuation takes the "_" and "-" after it, which then stay unchanged.
const WORD = /[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[0-9]+|[-_\s]+|[^\sA-Za-z0-9]+/g;

const isNumber = (word: string): boolean => /^[0-9]/.test(word);
const isLower = (word: string): boolean => /^[a-z]/.test(word);
const isAlphanumeric = (word: string): boolean => /^[A-Za-z0-9]/.test(word);

/**
 * Helm's `kebabcase` for ASCII text, by which charts name the objects of topics, users and virtual hosts.
 * A number joins the lower-case word after it if there is one (`s3sink` is `s-3sink`), else the word before it.
 */
export function kebabCase(name: string): string {
  const words = name.match(WORD) ?? [];
  let result = "";
  let isAfterNumber = false;
  words.forEach((word, index) => {
    const followsWord = isAlphanumeric(words[index - 1] ?? "");
    const joins = isNumber(word) ? isAfterNumber || !isLower(words[index + 1] ?? "") : isAfterNumber && isLower(word);
    if (followsWord && isAlphanumeric(word) && !joins) result += "-";
    result += /^[-_\s]/.test(word) ? "-".repeat(word.length) : word;
    isAfterNumber = isNumber(word) || (isAfterNumber && isLower(word));
  });
  return result.toLowerCase();
}

/** Whether a release's name, a hyphen and the name in kebab case make a valid object name. */
export function isKebabName(name: string): boolean {
  return !DNS_NAME.forbidden.test(`release-${kebabCase(name)}`);
}
