import { constants } from "node:fs";
import { access, realpath, stat } from "node:fs/promises";
import { dirname } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { type ConvertedFile, convertFiles, type OpenFile, openFile } from "../../core/convert/files";
import type { Target } from "../../core/convert/target";
import { UserError } from "../../core/basics/user-error";
import { encodeText } from "../../core/yaml/encoding";
import { SourceError } from "../../core/yaml/limits";
import { readManifests } from "../../core/yaml/manifests";
import { isOurAnnotation } from "../../core/contract/annotations";
import { readManifestFiles, STDIN, systemReason } from "../lib/manifest-files";
import { fileFinding, type Finding, findingAt, inLineOrder } from "../lib/findings";

export interface Conversion {
  /** Empty if any file could not be read: a field can move between files, so either all are converted or none. */
  readonly files: readonly ConvertedFile[];
  readonly findings: readonly Finding[];
}

export async function convertPaths(names: readonly string[], target: Target, write: boolean): Promise<Conversion> {
  if (write && names.includes(STDIN))
    throw new UserError("--write cannot replace standard input; name a file, or drop --write");
  const inputs: OpenFile[] = [];
  const failures: Finding[] = [];
  for await (const input of readManifestFiles(names, (bytes, file) => openFile(bytes, file, isOurAnnotation))) {
    if (input instanceof SourceError) failures.push(fileFinding(input));
    else inputs.push(input);
  }
  if (failures.length > 0) return { files: [], findings: failures };

  const files = convertFiles(inputs, target);
  if (write) await replaceAll(files.filter(({ isChanged }) => isChanged));
  return { files, findings: files.flatMap((file) => findingsOf(file, write)) };
}

/** The findings for a file, with the line numbers that it has on disk after the command. */
function findingsOf({ file, text, isChanged, objects }: ConvertedFile, isWritten: boolean): Finding[] {
  const hasNewLines = isWritten && isChanged && objects.some(({ notes }) => notes.length > 0);
  const written = hasNewLines ? readManifests(Buffer.from(text), file) : [];
  const findings = objects.flatMap(({ manifest, notes }, index) =>
    notes.map((note) => findingAt(file, written[index]?.lineOf(note.path) ?? note.line, manifest, note)),
  );
  return inLineOrder(findings);
}

async function replaceAll(files: readonly ConvertedFile[]): Promise<void> {
  for (const { file } of files) await checkReplaceable(file);
  // Kubelet settings move from node pools to their node class. Write the classes first, so that a failure half-way
  // loses nothing.
  const gains = ({ objects }: ConvertedFile): number =>
    Number(objects.some(({ manifest }) => manifest.kind === "EC2NodeClass"));
  for (const { file, text, encoding } of files.toSorted((a, b) => gains(b) - gains(a)))
    await replace(file, encodeText(text, encoding));
}

async function checkReplaceable(file: string): Promise<void> {
  let reason = "it is not a regular file";
  try {
    if ((await stat(file)).isFile()) {
      await access(file, constants.W_OK);
      await access(dirname(await realpath(file)), constants.W_OK);
      return;
    }
  } catch (error) {
    reason = `${systemReason(error)}, on the file or its directory`;
  }
  throw new UserError(
    `${file} cannot be replaced (${reason}), so nothing was written; make it a writable file, or drop --write`,
  );
}

/** Replaces a file atomically. A symbolic link is followed, and the mode and owner are kept. */
async function replace(file: string, bytes: Uint8Array): Promise<void> {
  try {
    await writeFileAtomic(file, Buffer.from(bytes));
  } catch (error) {
    throw new UserError(
      `${file} could not be written (${systemReason(error)}); the file is unchanged, so fix the cause and convert again`,
    );
  }
}
