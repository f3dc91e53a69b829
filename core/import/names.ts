/** Returns `wanted`, with a number appended if that name is taken, and adds the result to `taken`. */
export function claimName(taken: Set<string>, wanted: string, separator = "_"): string {
  let name = wanted;
  for (let count = 2; taken.has(name); count++) name = `${wanted}${separator}${count}`;
  taken.add(name);
  return name;
}

function wordsOf(parts: readonly (string | number)[]): string[] {
  return parts
    .join(" ")
    .toLowerCase()
    .split(/[^a-z0-9]+/)
    .filter((word) => word !== "");
}

export function snakeCase(...parts: (string | number)[]): string {
  return wordsOf(parts.map((part) => String(part).replace(/(?<=[a-z0-9])(?=[A-Z][a-z])/g, " "))).join("_");
}

export function camelCase(...parts: string[]): string {
  return wordsOf(parts)
    .map((word, index) => (index === 0 ? word : word.replace(/^./, (first) => first.toUpperCase())))
    .join("");
}

/** Words that cannot name a constant in a strict-mode module. */
export const RESERVED_WORDS =
  `arguments await break case catch class const continue debugger default delete do else enum
  eval export extends false finally for function if implements import in instanceof interface let new null package private
  protected public return static super switch this throw true try typeof undefined var void while with yield`.split(
    /\s+/,
  );
