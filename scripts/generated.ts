import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";

/** What a script generates in one folder. */
export interface Generated {
  readonly folder: string;
  /** The first line of each file, which tells a leftover generated file from a handwritten file. */
  readonly heading: string;
  /** Each file's text by its name. */
  readonly files: ReadonlyMap<string, string>;
}

/** The files that are missing or differ, and the generated ones that are no longer wanted. */
export function staleFiles({ folder, heading, files }: Generated): string[] {
  const entries = existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : [];
  const names = entries.filter((entry) => entry.isFile()).map(({ name }) => name);
  const found = new Map(names.map((name) => [name, readFileSync(join(folder, name), "utf8")]));
  const generated = names.filter((name) => found.get(name)?.startsWith(heading));
  return [...new Set([...files.keys(), ...generated])].filter((name) => found.get(name) !== files.get(name));
}

/** The main function of a generator script. With `--check` it writes nothing, and exits 1 if a file is stale. */
export function writeOrCheck(generate: () => Generated): void {
  const args = process.argv.slice(2);
  if (args.some((argument) => argument !== "--check")) fail("the only flag is --check");
  const generated = generate();
  const { folder, files } = generated;
  const stale = staleFiles(generated);
  if (stale.length === 0) return;
  if (args.length > 0) fail(`${relative(".", folder)} is stale (${stale.join(", ")}); run npm run docs`);
  mkdirSync(folder, { recursive: true });
  for (const name of stale) {
    const text = files.get(name);
    if (text === undefined) rmSync(join(folder, name));
    else writeFileSync(join(folder, name), text);
  }
}

function fail(message: string): never {
  console.error(message);
  process.exit(1);
}
