// Tells the generated parts of a text, such as a password inside a configuration file, from the parts that a chart fixes.

/** Text that differs between two renderings of a chart. */
export interface Part {
  /** What finds it in another version of the text: the fixed text before it, or the first line of a PEM block. */
  readonly lead: string;
  readonly text: string;
}

/** Fixed text and parts, in turn. */
export type Layout = readonly (string | Part)[];

const PEM = /-----BEGIN [A-Z ]+-----[^-]*-----END [A-Z ]+-----/g;
export const PASSWORD_HASH = /\$2[aby]\$\d\d\$[./A-Za-z0-9]{53}/;
const TOKEN = new RegExp(String.raw`${PEM.source}|${PASSWORD_HASH.source}|[\w+.-]+|[^]`, "g");
/** Any token but a single mark or space. */
const WORD = /^([\w+.-]|..)/;

/** Less fixed text than this can be alike by chance. */
const SHORTEST_FIXED = 3;

/** The layout of the first of several renderings of one text. */
export function layoutOf(samples: readonly string[]): Layout {
  const [text = ""] = samples;
  const texts = samples.map(linesOf);
  const [lines = []] = texts;
  const whole = [{ lead: "\n", text }];
  if (texts.some(({ length }) => length !== lines.length)) return whole;

  const pieces = lines.flatMap((_line, index) => piecesOf(texts.map((sample) => sample[index] ?? [])));
  const layout = withLeads(joined(pieces));
  const fixed = layout.filter((piece) => typeof piece === "string").join("");
  const hasParts = layout.some((piece) => typeof piece !== "string");
  return hasParts && (fixed.length >= SHORTEST_FIXED || text.includes("-----BEGIN")) ? layout : whole;
}

interface Piece {
  readonly text: string;
  readonly isFixed: boolean;
}

/** The tokens of each line, with its line feed. */
function linesOf(text: string): string[][] {
  const lines: string[][] = [[]];
  for (const [token] of text.matchAll(TOKEN)) {
    lines.at(-1)?.push(token);
    if (token === "\n") lines.push([]);
  }
  return lines;
}

function piecesOf(samples: readonly (readonly string[])[]): Piece[] {
  const [tokens = []] = samples;
  const isAlike = (index: number): boolean => samples.every((sample) => sample.at(index) === tokens.at(index));
  const isWord = (index: number): boolean => samples.every((sample) => WORD.test(sample[index] ?? ""));
  const isAligned =
    samples.every(({ length }) => length === tokens.length) &&
    tokens.every((_token, index) => isAlike(index) || isWord(index));
  // Where generated text has punctuation of its own, only the start and the end of the line can be compared.
  const first = tokens.findIndex((_token, index) => !isAlike(index));
  const last = tokens.findLastIndex((_token, index) => !isAlike(index - tokens.length));
  return tokens.map((text, index) => ({ text, isFixed: isAligned ? isAlike(index) : index < first || index > last }));
}

/** Joins neighbours of one sort, and two parts with next to nothing between them. */
function joined(pieces: readonly Piece[]): Piece[] {
  const runs: Piece[] = [];
  for (const piece of pieces) {
    const [before, between] = [runs.at(-2), runs.at(-1)];
    const isPem = piece.text.startsWith("-----BEGIN") || before?.text.startsWith("-----BEGIN");
    const isGap = between?.isFixed && between.text.length < SHORTEST_FIXED && !between.text.includes("\n");
    const merged = between?.isFixed === piece.isFixed ? 1 : before && isGap && !isPem ? 2 : 0;
    const earlier = runs.splice(runs.length - merged);
    runs.push({ text: earlier.map(({ text }) => text).join("") + piece.text, isFixed: piece.isFixed });
  }
  return runs;
}

function withLeads(runs: readonly Piece[]): Layout {
  return runs.map(({ text, isFixed }, index) => {
    if (isFixed) return text;
    const before = (index < 2 ? "\n" : "") + (runs[index - 1]?.text ?? "");
    const lineStart = before.lastIndexOf("\n", before.trimEnd().length - 1);
    return { lead: pemHeader(text) ?? before.slice(Math.max(0, lineStart)), text };
  });
}

function pemHeader(text: string): string | undefined {
  return /^-----BEGIN [A-Z ]+-----/.exec(text)?.[0];
}

export function partsIn(layout: Layout): Part[] {
  return layout.filter((piece) => typeof piece !== "string");
}

/** The parts that another version of a text has in the places of a layout's parts. */
export function partsFound(text: string, layout: Layout): Part[] {
  if (layout.length === 1) return partsIn(layout).map(({ lead }) => ({ lead, text }));
  const blocks = [...text.matchAll(PEM)].map(([block]) => ({ lead: pemHeader(block) ?? "", text: block }));
  const ends = new Map(
    layout.flatMap((piece, index) => {
      const next = layout[index + 1];
      return typeof piece === "string" || pemHeader(piece.text)
        ? []
        : [[piece.lead, typeof next === "string" ? next : ""]];
    }),
  );
  const others = [...ends].flatMap(([lead, following]) =>
    `\n${text}`
      .split(lead)
      .slice(1)
      .map((rest) => {
        const [[line = ""], [end = ""]] = [rest.split("\n", 1), following.split("\n", 1)];
        const stop = end === "" ? -1 : line.includes(end) ? line.lastIndexOf(end) : line.indexOf(end.charAt(0));
        return { lead, text: stop < 0 ? line : line.slice(0, stop) };
      }),
  );
  return [...blocks, ...others];
}

/** For each of `parts`, the text of the earlier part in its place. */
export function counterparts(parts: readonly Part[], earlier: readonly Part[]): (string | undefined)[] {
  const unused = [...earlier];
  const take = (index: number): string | undefined => (index < 0 ? undefined : unused.splice(index, 1)[0]?.text);
  const byLead = parts.map((part) => take(unused.findIndex(({ lead }) => lead === part.lead)));
  // The text before a part has changed, as when a URL gets another user.
  const isSameShape = byLead.filter((text) => text === undefined).length === unused.length;
  return byLead.map((text) => text ?? (isSameShape ? take(0) : undefined));
}
