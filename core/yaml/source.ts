import { quote } from "../basics/wording";
import { SourceError } from "./limits";

/** Where a value is written: the offset of its key, or of the value itself if it has no key. */
export interface Place {
  readonly offset: number;
  children?: Map<string | number, Place>;
}

export interface SourceDocument {
  readonly value: unknown;
  readonly place: Place;
}

/** A file's text, with the line number of each offset. */
export class Source {
  private lineStarts: number[] | undefined;

  constructor(
    readonly text: string,
    readonly file: string,
  ) {}

  lineAt(offset: number): number {
    const starts = (this.lineStarts ??= this.findLineStarts());
    let [low, high] = [0, starts.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((starts[middle] ?? 0) <= offset) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  errorAt(offset: number, reason: string): SourceError {
    return new SourceError(this.file, this.lineAt(offset), reason);
  }

  duplicateKeyAt(offset: number, key: string, first: number): SourceError {
    return this.errorAt(
      offset,
      `duplicate key ${quote(key)}, first set on line ${this.lineAt(first)}; keep one of them`,
    );
  }

  private findLineStarts(): number[] {
    const starts = [0];
    const lineBreak = /\r\n?|\n/g;
    // The end of the file counts as its last line, not as one more.
    while (lineBreak.test(this.text) && lineBreak.lastIndex < this.text.length) starts.push(lineBreak.lastIndex);
    return starts;
  }
}

/** Sets a key of a map under construction. Plain assignment would take `__proto__` for the prototype. */
export function setKey(fields: Record<string, unknown>, key: string, value: unknown): void {
  if (key !== "__proto__") fields[key] = value;
  else Object.defineProperty(fields, key, { value, enumerable: true, writable: true, configurable: true });
}
