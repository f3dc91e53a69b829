import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { extract } from "tar";
import { pinGenerators } from "../../core/workload/charts/pinned";
import { privateDirectory } from "../../client/process/private-directory";

/** Copies a chart's folder or archive with its generators pinned, also in subcharts. Returns the copy's folder. */
export function copyPinned(chart: string): string {
  const copy = join(privateDirectory(), "chart");
  copyFolder(statSync(chart).isDirectory() ? chart : unpack(chart), copy, []);
  return copy;
}

/** `folders` lead from the chart to `source`. */
function copyFolder(source: string, target: string, folders: readonly string[]): void {
  mkdirSync(target, { recursive: true });
  for (const name of readdirSync(source)) {
    const [from, to] = [join(source, name), join(target, name)];
    if (statSync(from).isDirectory()) copyFolder(from, to, [...folders, name]);
    else if (folders.at(-1) === "charts" && name.endsWith(".tgz")) copyFolder(unpack(from), `${to}.unpacked`, []);
    else
      writeFileSync(to, folders.includes("templates") ? pinGenerators(readFileSync(from, "utf8")) : readFileSync(from));
  }
}

function unpack(archive: string): string {
  const folder = privateDirectory();
  extract({ file: archive, cwd: folder, strip: 1, sync: true });
  return folder;
}
