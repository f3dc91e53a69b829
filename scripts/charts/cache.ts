import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";

/** Where a run keeps its files. */
export interface Folders {
  /** Removed when the run ends. */
  readonly scratch: string;
  readonly cache: string;
}

export function digestOf(text: string): string {
  return createHash("sha256").update(text).digest("base64url").slice(0, 22);
}

/** Answers that are kept on disk as they come, so that an interrupted or repeated run asks nothing twice. */
export class Answers<T> {
  private readonly file: string;
  private readonly known: Map<string, T>;

  /** `source` is everything that the answers depend on, beside their keys. */
  constructor(folder: string, name: string, source: string) {
    this.file = path.join(folder, `${name}-${digestOf(source)}.jsonl`);
    fs.mkdirSync(folder, { recursive: true });
    const lines = fs.existsSync(this.file) ? fs.readFileSync(this.file, "utf8").split("\n").slice(0, -1) : [];
    this.known = new Map(lines.map((line) => JSON.parse(line) as [string, T]));
  }

  get(key: string): T | undefined {
    return this.known.get(key);
  }

  set(key: string, answer: T): void {
    this.known.set(key, answer);
    fs.appendFileSync(this.file, `${JSON.stringify([key, answer])}\n`);
  }
}
