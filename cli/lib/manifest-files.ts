import { createReadStream } from "node:fs";
import { readdir, realpath, stat } from "node:fs/promises";
import { join } from "node:path";
import { getSystemErrorMap } from "node:util";
import { messageOf } from "../../core/basics/user-error";
import { checkFileSize, SourceError } from "../../core/yaml/limits";

export const STDIN = "-";

const STDIN_NAME = "<stdin>";
const MANIFEST_FILE = /\.(ya?ml|json)$/i;

/**
 * Reads the files that a command was given, each once, and hands their bytes to `parse`. `-` is standard input, and a
 * directory stands for the YAML and JSON files directly in it, as for kubectl. A file that cannot be read or parsed
 * gives its error, and the others are still read.
 */
export async function* readManifestFiles<T>(
  names: readonly string[],
  parse: (bytes: Uint8Array, file: string) => T,
): AsyncGenerator<T | SourceError> {
  const seen = new Set<string>();
  for (const name of names) {
    const files = await orError(name, () => filesAt(name));
    if (files instanceof SourceError) {
      yield files;
      continue;
    }
    for (const file of files) {
      // A pipe has no real path.
      const identity = file === STDIN ? file : await realpath(file).catch(() => file);
      if (seen.has(identity)) continue;
      seen.add(identity);
      const shown = file === STDIN ? STDIN_NAME : file;
      yield await orError(shown, async () => parse(await bytesOf(file, shown), shown));
    }
  }
}

async function filesAt(name: string): Promise<string[]> {
  if (name === STDIN) return [name];
  const status = await stat(name);
  if (!status.isDirectory()) return [name];
  const entries = await readdir(name, { withFileTypes: true });
  const files = entries.filter((entry) => !entry.isDirectory() && MANIFEST_FILE.test(entry.name));
  if (files.length > 0) return files.map((entry) => join(name, entry.name)).sort();
  throw new SourceError(name, undefined, "is a directory with no .yaml, .yml or .json file in it; name the files");
}

/** Reads a file or standard input. The size is also checked while reading, since a pipe has no size up front. */
async function bytesOf(file: string, shown: string): Promise<Uint8Array> {
  if (file !== STDIN) checkFileSize((await stat(file)).size, shown);
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of (file === STDIN ? process.stdin : createReadStream(file)) as AsyncIterable<Buffer>) {
    size += chunk.length;
    checkFileSize(size, shown);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

async function orError<T>(file: string, work: () => Promise<T>): Promise<T | SourceError> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof SourceError) return error;
    if ((error as NodeJS.ErrnoException).syscall === undefined) throw error;
    return new SourceError(
      file,
      undefined,
      `cannot be read (${systemReason(error)}); check the path and its permissions`,
    );
  }
}

/** "no such file or directory", without the call and the path that Node adds. */
export function systemReason(error: unknown): string {
  return getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1] ?? messageOf(error);
}
