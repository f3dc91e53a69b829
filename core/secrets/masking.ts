import { Deferred, forEachLeaf, valueAt } from "../basics/values";
import type { Platform } from "../platform/releases";
import { MARKS } from "../basics/placeholders";
import { concealer } from "./conceal";
import { contentOf, type Subject } from "../terraform/subject";

// Keeps secrets out of the text that Terraform, the provider and the API print during a deploy.

export type Mask = (text: string) => string;

/** Shorter text turns up by chance, so it is masked only where it is a whole word. */
const SHORTEST_MASKED_ANYWHERE = 6;

/** Each value that a review conceals in any version of these objects. */
export function secretsOf(subjects: readonly Subject[], platform: Platform, variables: readonly string[]): string[] {
  const secrets: string[] = [];
  for (const subject of subjects) {
    const conceal = concealer(subject, platform, variables);
    for (const manifest of [subject.before?.body, subject.after?.body, subject.live]) {
      const content = contentOf(manifest ?? {});
      forEachLeaf(conceal(content), (leaf, path) => {
        const value = leaf instanceof Deferred ? valueAt(content, path) : undefined;
        if (typeof value !== "string" && typeof value !== "number") return;
        secrets.push(String(value));
        if (manifest?.kind === "Secret") secrets.push(Buffer.from(String(value), "base64").toString());
      });
    }
  }
  return secrets;
}

/** The names and namespaces of these objects. */
export function namesOf(subjects: readonly Subject[]): string[] {
  const versions = subjects.flatMap(({ before, after }) => [before, after]);
  return versions.flatMap((version) => [version?.name, version?.namespace]).filter((name) => name !== undefined);
}

/**
 * Cuts out whole manifests and patches, and masks `secrets` in the rest, however a program has quoted them. A Secret
 * often holds a plain word that is also in a name, so `names` and keys such as `Job/shop/migrate` stay as they are.
 */
export function masker(secrets: readonly string[], names: readonly string[] = []): Mask {
  const spellings = [...new Set(secrets.flatMap(spellingsOf))].sort((a, b) => b.length - a.length);
  const known = new Set(names);
  const mask: Mask = (text) => {
    let rest = withoutManifests(text);
    for (const spelling of spellings.filter((one) => rest.includes(one))) {
      const spans = nameSpans(rest, known);
      rest = rest.replaceAll(patternOf(spelling), (match, start: number) =>
        spans.some(([from, to]) => from <= start && start + match.length <= to) ? match : PLACEHOLDER,
      );
    }
    return rest.replaceAll(PLACEHOLDER, MARKS.secret);
  };
  // Cache the results: a large stack has thousands of secrets, and prints the same text for each object.
  const cache = new Map<string, string>();
  return (text) => {
    const masked = cache.get(text) ?? mask(text);
    cache.set(text, masked);
    return masked;
  };
}

/** The namespace and name in an object's key, or else a word that could be a name. */
const KEY_OR_WORD = /(?<=(?:^|\s)[A-Z][A-Za-z\d]{1,62}(?:\.[a-z\d.-]{1,253})?\/)([a-z\d][a-z\d./-]*)|[\w.-]*\w/g;

function nameSpans(text: string, names: ReadonlySet<string>): (readonly [start: number, end: number])[] {
  return [...text.matchAll(KEY_OR_WORD)]
    .filter(([word, ofKey]) => ofKey !== undefined || names.has(word))
    .map(({ 0: word, index }) => [index, index + word.length]);
}

/** A Unicode noncharacter that stands for a masked secret, so that another secret cannot match inside the mask. */
const PLACEHOLDER = "\uffff";

function patternOf(spelling: string): string | RegExp {
  if (spelling.length >= SHORTEST_MASKED_ANYWHERE) return spelling;
  return new RegExp(`(?<![A-Za-z0-9])${spelling.replace(/[^\w]/g, "\\$&")}(?![A-Za-z0-9])`, "g");
}

/** The ways in which programs print a secret. */
export function spellingsOf(secret: string): string[] {
  if (secret.trim() === "") return [];
  const inJson = (text: string): string => JSON.stringify(text).slice(1, -1);
  const inGoJson = (text: string): string =>
    inJson(text).replace(/[<>&\u2028\u2029]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`);
  const quoted = [inJson(secret), inGoJson(secret)];
  // A hook's output arrives a line at a time, and its messages are folded onto one line.
  const lines = secret.split("\n").map((line) => line.trim());
  return [
    ...[secret, secret.trim(), secret.replaceAll("'", "''"), Buffer.from(secret).toString("base64")],
    ...[...quoted, ...quoted.map(inJson)],
    ...lines.filter((line) => line.length >= SHORTEST_MASKED_ANYWHERE),
  ];
}

/** The patch or manifests, and the temporary file's name, that the provider's kubectl prints before the real reason. */
const APPLY_CONTEXT =
  /error when (?:applying patch|creating patch with|(?:retrieving|serializing) \w+ configuration (?:of|from)):\n.*?(?:\n(?:for:|from server for:) "[^"\n]*": |$)/gs;
const TEMPORARY_FILE = /error when \w+ "[^"\n]*kubectl_manifest\.yaml": /g;

/** The API quotes a whole object that it cannot decode. */
const QUOTED_OBJECT = /Invalid value: "(?:\{|map\[)(?:[^"\\]|\\.)*"/gs;

/** Removes quoted manifests. They can hold secrets that we do not know, such as values that Terraform just computed. */
function withoutManifests(text: string): string {
  return text.replace(APPLY_CONTEXT, "").replace(TEMPORARY_FILE, "").replace(QUOTED_OBJECT, "Invalid value");
}
