import { readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import type { Construct } from "constructs";
import { asWritten } from "../../core/contract/annotations";
import { messageOf, UserError } from "../../core/basics/user-error";
import { type Fields, formatPath, isFields, type Path } from "../../core/basics/values";
import { checkFileSize } from "../../core/yaml/limits";
import { readManifests } from "../../core/yaml/manifests";
import { capture } from "../terraform/tokens";

/** One manifest of a file or of the code. */
export interface ManifestSource {
  /** Without what a server added. Text from a file is never read as a token. */
  readonly manifest: Fields;
  /** For a chart: the manifest with what synth has rendered in the places that are left for the plan. */
  readonly sample?: Fields;
  /** Names a place in the manifest by its file and line, or by its position in `objects`. */
  readonly locate: (path: Path) => string;
  /** The file's absolute path, and the manifest's position in it. */
  readonly origin?: { readonly file: string; readonly index: number };
}

/** The manifests in a file. Throws a `UserError` that names the file. */
export function sourcesOfFile(file: string): ManifestSource[] {
  const found = readManifests(readBytes(file), file);
  if (found.length === 0) throw new UserError(`${file} has no manifest in it; remove it from the list`);
  return found.map((source, index) => ({
    manifest: asWritten(source.manifest),
    locate: (path) => `${file}:${source.lineOf(path)}: ${formatPath(path)}`,
    origin: { file: resolve(file), index },
  }));
}

export function sourceOfObject(object: Fields, index: number): ManifestSource {
  const manifest = capture(object);
  if (!isFields(manifest)) throw new UserError("is not a manifest; pass a plain object with apiVersion and kind");
  return { manifest: asWritten(manifest), locate: (path) => formatPath(["objects", index, ...path]) };
}

function readBytes(file: string): Buffer {
  try {
    checkFileSize(statSync(file).size, file);
    return readFileSync(file);
  } catch (error) {
    if (error instanceof UserError) throw error;
    throw new UserError(`${file} cannot be read (${messageOf(error)}); name a file, relative to ${process.cwd()}`);
  }
}

/** An unused construct id. A repeated object needs one, so that synth can report it with all other problems. */
export function freeId(scope: Construct, id: string): string {
  let free = id;
  for (let count = 2; scope.node.tryFindChild(free); count++) free = `${id} (${count})`;
  return free;
}
