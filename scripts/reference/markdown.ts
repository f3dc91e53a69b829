export const GENERATED =
  "<!-- Generated from core/platform/ and constructs/kinds/ by scripts/reference.ts. Do not edit. -->";

export const code = (text: string): string => `\`${text}\``;

/** A Markdown table, or empty text if there are no rows. */
export function table(headings: readonly string[], rows: readonly (readonly string[])[]): string {
  if (rows.length === 0) return "";
  const line = (cells: readonly string[]): string =>
    `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  return [headings, headings.map(() => "---"), ...rows].map(line).join("\n");
}

/** A section with a heading, or empty text if every block is empty. */
export function chapter(title: string, ...blocks: string[]): string {
  const filled = blocks.filter(Boolean);
  return filled.length === 0 ? "" : [`## ${title}`, ...filled].join("\n\n");
}

export function page(title: string, ...blocks: string[]): string {
  return `${[GENERATED, `# ${title}`, ...blocks.filter(Boolean)].join("\n\n")}\n`;
}
