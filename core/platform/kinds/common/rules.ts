import type { Check, Rule } from "../../kind";
import type { TextRule } from "../../schema/facts";
import type { Path } from "../../../basics/values";
import { countOf, quote } from "../../../basics/wording";
import { STAYS_TEXT } from "./text";

// The rules that many kinds share.

export const CONVERT = "`cdktf-devspace convert` rewrites the manifest";

export const pinnedVersion: Rule<{ readonly version: string }> = ({ version }, check) => {
  if (check.isWritten(["version"])) return;
  const message = `is not set, and its default changes between releases; write ${quote(version)}`;
  check.warn("unpinned-version", ["version"], message);
};

/** Warns of a service that asks nobody for a password. `why` starts the message, and `remedy` ends it. */
export function warnOfOpenAccess(check: Check, path: Path, isExternal: boolean, why: string, remedy: string): void {
  const id = isExternal ? "public-without-authentication" : "no-authentication";
  const who = isExternal ? "anyone on the internet" : "any pod that reaches it";
  check.warn(id, path, `${why}, so ${who} can read and write; ${remedy}`);
}

/** Warns of each of these settings that was chosen, and that the chart does not read. `when` is "beside X" or the like. */
export function warnOfUnread(check: Check, path: Path, keys: readonly string[], when: string): void {
  for (const key of keys.filter((candidate) => check.isChosen([...path, candidate]))) {
    check.warn("no-effect", [...path, key], `is not read ${when}; remove it`);
  }
}

/** Refuses text that breaks a rule which holds only beside other settings. The text is not shown: it may be a secret. */
export function requireText(check: Check, path: Path, text: string, rules: readonly TextRule[], when: string): void {
  const broken = rules.find(({ forbidden }) => forbidden.test(text));
  if (broken) check.error(path, `${when}, the value ${broken.problem}`);
}

/** For charts that paste the object's name into a label without its prefix, and unquoted. */
export const nameStaysText: Rule<unknown> = (_spec, check) => {
  if (STAYS_TEXT.forbidden.test(check.name)) check.refuseName(`${quote(check.name)} ${STAYS_TEXT.problem}`);
};

export function warnOfEvenQuorum(check: Check, path: Path, members: number): void {
  if (members % 2 === 1) return;
  check.warn(
    "fragile-quorum",
    path,
    `${members} members survive no more failures than ${members - 1}; use an odd count`,
  );
}

/** Returns a function that claims a derived name for an owner, and returns the earlier owner if the name is taken. */
export function nameClaims(): (derived: string, owner: string) => string | undefined {
  const owners = new Map<string, string>();
  return (derived, owner) => {
    const earlier = owners.get(derived);
    if (earlier === undefined) owners.set(derived, owner);
    return earlier;
  };
}

/** Refuses each item of a list whose name an earlier item has. */
export function refuseRepeatedNames(check: Check, path: Path, items: readonly { readonly name?: string }[]): void {
  const seen = new Set<string>();
  check.each(items, ({ name }, index) => {
    if (name === undefined) return;
    if (seen.has(name)) check.error([...path, index, "name"], `${quote(name)} is listed twice; remove or rename one`);
    seen.add(name);
  });
}

/** Refuses each key of a map whose object would get the same name as an earlier key's. */
export function refuseCollidingKeys(check: Check, field: string, map: object, derive: (key: string) => string): void {
  const claim = nameClaims();
  for (const key of Object.keys(map)) {
    const earlier = claim(derive(key), key);
    if (earlier === undefined) continue;
    check.error([field, key], `${quote(key)} gets the same object name as ${quote(earlier)}; rename one`);
  }
}

export const LONGEST_OBJECT_NAME = 253;

/** Refuses each key of a map whose object would get too long a name. */
export function refuseLongKeys(check: Check, field: string, map: object, derive: (key: string) => string): void {
  for (const key of Object.keys(map)) {
    const excess = derive(key).length - LONGEST_OBJECT_NAME;
    if (excess <= 0) continue;
    check.error(
      [field, key],
      `${quote(key)} does not fit its object's name; shorten it by ${countOf(excess, "character")}`,
    );
  }
}
