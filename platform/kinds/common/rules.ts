import type { Check, Rule } from "../../kind";
import type { Path } from "../../values";
import { quote } from "../../wording";

// The rules that many kinds share.

export const CONVERT = "`cdktf-devspace convert` rewrites the manifest";

export const pinnedVersion: Rule<{ readonly version: string }> = ({ version }, check) => {
  if (check.isWritten(["version"])) return;
  const message = `is left to a default that moves between releases; write ${quote(version)}`;
  check.warn("unpinned-version", ["version"], message);
};

/** Warns of a service that asks nobody for a password. `why` starts the message, and `remedy` ends it. */
export function warnOfOpenAccess(check: Check, path: Path, isExternal: boolean, why: string, remedy: string): void {
  const id = isExternal ? "public-without-authentication" : "no-authentication";
  const who = isExternal ? "anyone on the internet" : "any pod that reaches it";
  check.warn(id, path, `${why}, so ${who} can read and write; ${remedy}`);
}

export function warnOfEvenQuorum(check: Check, path: Path, members: number): void {
  if (members % 2 === 1) return;
  check.warn(
    "fragile-quorum",
    path,
    `${members} members survive no more failures than ${members - 1}; use an odd count`,
  );
}

/** Returns a function that claims a derived name for an owner, and answers with the earlier owner if there is one. */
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
