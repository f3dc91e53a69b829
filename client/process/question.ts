import { createInterface } from "node:readline";
import { printable } from "./terminal";

/** Whether stdin is a terminal, so that a person can answer a question. */
export function hasTerminal(): boolean {
  return process.stdin.isTTY;
}

/** Asks on stderr, and returns the next line without its outer spaces. The end of input gives empty text. */
export async function ask(question: string): Promise<string> {
  process.stderr.write(`${printable(question)} `);
  // The terminal edits the line itself, so Ctrl-C stays a signal.
  const lines = createInterface({ input: process.stdin, terminal: false });
  const first = await lines[Symbol.asyncIterator]().next();
  lines.close();
  if (first.done) process.stderr.write("\n");
  return first.done ? "" : first.value.trim();
}
