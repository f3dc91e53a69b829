import { isUtf8 } from "node:buffer";
import fs from "node:fs";
import { dirname, join, posix, sep } from "node:path";
import { messageOf, UserError } from "../../core/basics/user-error";
import { CAPABILITIES_TEMPLATE } from "../../core/workload/charts/capabilities";
import { parseHelmignore } from "../../core/workload/charts/helmignore";
import { archiveWith } from "./chart-files";

const HELMIGNORE = ".helmignore";

/**
 * Writes the chart that synth and the plan both render: the user's, with the template that corrects `.Capabilities`.
 * `subcharts` are archives and folders to add to a folder's `charts/`, by their name there. Returns the copy's path.
 */
export function copyChart(chart: string, target: string, subcharts: ReadonlyMap<string, string>): string {
  const { path: added, text } = CAPABILITIES_TEMPLATE;
  if (!fs.statSync(chart).isDirectory()) {
    write(`${target}.tgz`, archiveWith(fs.readFileSync(chart), added, text));
    return `${target}.tgz`;
  }
  fs.rmSync(target, { recursive: true, force: true });
  try {
    copyFolder(chart, target, subcharts);
  } catch (error) {
    throw new UserError(`${chart} cannot be copied (${messageOf(error)}); fix that path, or list it in ${HELMIGNORE}`);
  }
  write(join(target, added), text);
  return target;
}

/** Follows links, as Helm does, and makes none: Helm cannot follow the kind that any user of Windows may make. */
function copyFolder(chart: string, target: string, subcharts: ReadonlyMap<string, string>): void {
  const rules = join(chart, HELMIGNORE);
  const isIgnored = parseHelmignore(fs.existsSync(rules) ? fs.readFileSync(rules, "utf8") : "");

  const copy = (source: string, name: string): void => {
    const status = fs.statSync(source, { throwIfNoEntry: false });
    if (!status || (name !== HELMIGNORE && isIgnored(name, status.isDirectory()))) return;
    if (status.isFile()) write(join(target, name), withLineFeeds(fs.readFileSync(source)));
    // A chart at the project's root has the copy inside it.
    else if (status.isDirectory() && !target.startsWith(source + sep)) copyEntries(source, name);
  };
  const copyEntries = (folder: string, name: string): void => {
    for (const entry of fs.readdirSync(folder)) copy(join(folder, entry), posix.join(name, entry));
  };

  copyEntries(chart, "");
  for (const [name, source] of subcharts) copy(source, `charts/${name}`);
}

/** Git on Windows checks text out with CRLF, which would reach the chart's checksums and the files that it embeds. */
function withLineFeeds(contents: Buffer): string | Buffer {
  const isText = isUtf8(contents) && !contents.includes(0);
  return isText ? contents.toString().replaceAll("\r\n", "\n") : contents;
}

function write(file: string, contents: string | Buffer): void {
  fs.mkdirSync(dirname(file), { recursive: true });
  fs.writeFileSync(file, contents);
}
