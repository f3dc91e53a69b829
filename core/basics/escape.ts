/** Text as JSON, YAML and TypeScript escape it: `\u001b`, with one escape for each UTF-16 unit. */
export function unicodeEscapes(text: string): string {
  return text.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
