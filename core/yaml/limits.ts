import { MEBIBYTE } from "../basics/quantity";
import { UserError } from "../basics/user-error";

/** The largest file that is read. Callers can compare a file's size with it before they load the file. */
export const MAX_FILE_BYTES = 32 * MEBIBYTE;

/** How deep maps and lists may nest. */
export const MAX_DEPTH = 200;

/** How much text all the aliases of one file may stand for. */
export const MAX_ALIAS_BYTES = 16 * MEBIBYTE;

/** How many keys, values and punctuation marks a YAML document or JSON file may have. Bounds the parser's memory. */
export const MAX_DOCUMENT_TOKENS = 4_000_000;

export const MAX_DOCUMENTS = 100_000;

export const TOO_MANY_DOCUMENTS = `the file has more than ${MAX_DOCUMENTS} documents, which is the limit; split it`;
export const TOO_DEEP = `maps and lists nest more than ${MAX_DEPTH} deep, which is the limit; flatten them`;
export const TOO_MANY_ALIASES = `aliases expand to more than ${MAX_ALIAS_BYTES / MEBIBYTE} MiB, which is the limit; use fewer, or split the file`;
export const TOO_MANY_TOKENS = `the document has more than ${MAX_DOCUMENT_TOKENS / 1e6} million keys, values and punctuation marks, which is the limit; split it`;

/** A file that cannot be read. Its reason never quotes a value, which may be a password. */
export class SourceError extends UserError {
  constructor(
    readonly file: string,
    readonly line: number | undefined,
    readonly reason: string,
  ) {
    super(`${line === undefined ? file : `${file}:${line}`}: ${reason}`);
  }
}

export function checkFileSize(bytes: number, file: string): void {
  if (bytes <= MAX_FILE_BYTES) return;
  const reason = `is larger than ${MAX_FILE_BYTES / MEBIBYTE} MiB, which is the limit; split it into several files`;
  throw new SourceError(file, undefined, reason);
}
