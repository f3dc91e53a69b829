import { checkFileSize, SourceError } from "./limits";

const NOT_TEXT = "is not UTF-8, or UTF-16 with a byte order mark; save it as UTF-8";

export interface Encoding {
  readonly name: "utf-8" | "utf-16le" | "utf-16be";
  readonly hasBom: boolean;
}

/** The encoding that the byte order mark names. A file without one is UTF-8, as it is for kubectl. */
export function encodingOf(bytes: Uint8Array): Encoding {
  const [first, second, third] = bytes;
  if (first === 0xff && second === 0xfe) return { name: "utf-16le", hasBom: true };
  if (first === 0xfe && second === 0xff) return { name: "utf-16be", hasBom: true };
  return { name: "utf-8", hasBom: first === 0xef && second === 0xbb && third === 0xbf };
}

/** The text of a UTF-8 or UTF-16 file, without its byte order mark. Invalid bytes are refused, never replaced. */
export function decodeText(bytes: Uint8Array, file: string): string {
  checkFileSize(bytes.length, file);
  const { name } = encodingOf(bytes);
  let text: string;
  try {
    text = new TextDecoder(name, { fatal: true }).decode(bytes);
  } catch {
    const replaced = new TextDecoder(name).decode(bytes);
    const line = replaced.slice(0, replaced.indexOf("\ufffd")).split("\n").length;
    throw new SourceError(file, line, `has bytes that are not valid ${name.toUpperCase()}; save the file as UTF-8`);
  }
  if (text.includes("\0")) throw new SourceError(file, undefined, NOT_TEXT);
  // Files joined with `cat` have byte order marks in the middle.
  return text.replaceAll("\n\ufeff", "\n");
}

/** Encodes text in the encoding that its file was read in. */
export function encodeText(text: string, { name, hasBom }: Encoding): Uint8Array {
  const bytes = Buffer.from(hasBom ? `\ufeff${text}` : text, name === "utf-8" ? "utf8" : "utf16le");
  return name === "utf-16be" ? bytes.swap16() : bytes;
}
