import type { ConvertedFile } from "../../core/convert/files";
import { parseTarget } from "../../core/convert/target";
import { countOf } from "../../core/basics/wording";
import type { Format } from "../lib/options";
import { printable, printJson, printProgress } from "../../client/process/terminal";
import { countErrors, formatFinding } from "../lib/findings";
import { convertPaths } from "./conversion";

export interface ConvertOptions {
  readonly to?: string;
  readonly write?: boolean;
  readonly format: Format;
}

export async function convert(names: readonly string[], { to, write = false, format }: ConvertOptions): Promise<void> {
  const { files, findings } = await convertPaths(names, parseTarget(to), write);
  if (format === "json") {
    const entries = files.map(({ file, isChanged, text }) => ({
      file,
      changed: isChanged,
      ...(write ? {} : { text }),
    }));
    printJson({ files: entries, findings });
  } else if (!write) {
    const stream = asOneStream(files);
    // Only a terminal gets escaped text. A pipe gets the exact text, since it is usually saved as a file.
    process.stdout.write(process.stdout.isTTY ? printable(stream.replaceAll("\r\n", "\n")) : stream);
  }

  for (const finding of findings) printProgress(formatFinding(finding));
  if (write)
    for (const { file, isChanged } of files) printProgress(`${file}: ${isChanged ? "converted" : "unchanged"}`);
  const errors = countErrors(findings);
  if (errors === 0) return;
  printProgress(files.length === 0 ? "nothing was converted" : `${countOf(errors, "error")} left to fix by hand`);
  process.exitCode = 1;
}

/** Joins the files for standard output. JSON objects simply follow each other, but YAML documents need a separator. */
function asOneStream(files: readonly ConvertedFile[]): string {
  const areJson = files.every(({ text }) => /^\s*\{\s*"/.test(text) && !/^---/m.test(text));
  const pieces = files.map(({ text }, index) => {
    const previous = files[index - 1]?.text;
    if (previous === undefined) return text;
    // A directive such as %YAML may only follow the end of a document.
    const separator = areJson ? "" : /^%/m.test(text) ? "...\n" : "---\n";
    return (previous.endsWith("\n") ? "" : "\n") + separator + text;
  });
  return pieces.join("");
}
