import { styleText } from "node:util";
import { unicodeEscapes } from "../../core/basics/escape";

// Control characters other than line feed and tab, and the Unicode marks that reorder a line.
const UNPRINTABLE = /[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069\u2028\u2029]/gu;

/** Escapes the characters that could control a terminal, for text from a user or from the cluster. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, unicodeEscapes);
}

/** `printable`, for text that must stay on its line. */
export function oneLine(text: string): string {
  return printable(text.trim().replace(/\s*\n\s*/g, " "));
}

export type Style = "red" | "yellow" | "green" | "cyan" | "bold" | "dim";
export type Paint = (style: Style, text: string) => string;

/** Colours text when stdout is a terminal and NO_COLOR is unset. */
export function stdoutPaint(): Paint {
  const coloured = process.stdout.isTTY && !process.env.NO_COLOR && process.env.TERM !== "dumb";
  return (style, text) => (coloured ? styleText(style, text, { validateStream: false }) : text);
}

/** Aligns rows in columns. Every cell is kept on its line. */
export function table(rows: readonly (readonly string[])[]): string {
  const cells = rows.map((row) => row.map(oneLine));
  const widths: number[] = [];
  for (const row of cells) row.forEach((cell, column) => (widths[column] = Math.max(widths[column] ?? 0, cell.length)));
  const pad = (cell: string, column: number): string => cell.padEnd(widths[column] ?? 0);
  return cells.map((row) => row.map(pad).join("  ").trimEnd()).join("\n");
}

export function printResult(text: string): void {
  process.stdout.write(text.endsWith("\n") ? text : `${text}\n`);
}

export function printJson(value: unknown): void {
  // JSON.stringify leaves C1 controls and direction marks raw; their escapes read back as the same text.
  printResult(printable(JSON.stringify(value, undefined, 2)));
}

export function printProgress(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}
