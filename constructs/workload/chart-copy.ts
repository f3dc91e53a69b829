import fs from "node:fs";
import { dirname, join, sep } from "node:path";
import { CAPABILITIES_TEMPLATE } from "../../core/workload/charts/capabilities";
import { archiveWith } from "./chart-files";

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
  for (const folder of ["", "templates", "charts"]) {
    const source = join(chart, folder);
    fs.mkdirSync(join(target, folder), { recursive: true });
    for (const name of fs.existsSync(source) ? fs.readdirSync(source) : []) {
      const isOwnFolder = folder === "" && (name === "templates" || name === "charts");
      // A chart at the project's root has the copy inside it.
      if (!isOwnFolder && !target.startsWith(join(source, name) + sep))
        link(join(source, name), join(target, folder, name));
    }
  }
  for (const [name, source] of subcharts) link(source, join(target, "charts", name));
  write(join(target, added), text);
  return target;
}

/** Folders are linked, since one that `.helmignore` lists can be large. */
function link(source: string, target: string): void {
  const status = fs.statSync(source, { throwIfNoEntry: false });
  if (status?.isDirectory()) fs.symlinkSync(source, target, "junction");
  else if (status?.isFile()) fs.copyFileSync(source, target);
}

function write(file: string, contents: string | Buffer): void {
  fs.mkdirSync(dirname(file), { recursive: true });
  fs.writeFileSync(file, contents);
}
