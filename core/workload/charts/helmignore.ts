import { posix } from "node:path";

/** `name` is a path from the chart's folder, with forward slashes. */
export type IsIgnored = (name: string, isFolder: boolean) => boolean;

/**
 * What a `.helmignore` surely keeps from Helm. Rules with `!`, `[` or `\` are left to Helm, which reads the file again:
 * unlike in git, no rule can bring back what another has ignored.
 */
export function parseHelmignore(text: string): IsIgnored {
  const lines = text.split("\n").map((line) => line.trim());
  const rules = lines.filter((line) => /^[^#!]/.test(line) && !/[[\\]/.test(line)).map(parseRule);
  return (name, isFolder) => rules.some((matches) => matches(name, isFolder));
}

function parseRule(line: string): IsIgnored {
  const glob = line.replace(/\/$/, "");
  const source = glob
    .replace(/^\//, "")
    .replace(/[.+^${}()|\]]/g, "\\$&")
    .replaceAll("?", "[^/]")
    .replace(/\*+/g, "[^/]*");
  const pattern = new RegExp(`^${source}$`, "u");
  return (name, isFolder) =>
    (isFolder || !line.endsWith("/")) && pattern.test(glob.includes("/") ? name : posix.basename(name));
}
