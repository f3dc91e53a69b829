import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { scratchDirectory, scratchFile } from "./synth";

/** The folder of a chart with one template. `metadata` is added to its Chart.yaml. */
export function chartOf(template: string, name = "own", metadata: object = {}) {
  const chart = { apiVersion: "v2", name, version: "1.0.0", ...metadata };
  const directory = path.dirname(scratchFile("Chart.yaml", JSON.stringify(chart)));
  for (const folder of ["templates", "charts"]) fs.mkdirSync(path.join(directory, folder));
  fs.writeFileSync(path.join(directory, "templates/all.yaml"), template);
  return directory;
}

/** The chart's archive, in a folder that has nothing else. */
export function packaged(chart: string, destination = scratchDirectory()) {
  execFileSync("helm", ["package", chart, "--destination", destination], { env: process.env });
  return path.join(destination, fs.readdirSync(destination)[0]);
}

export const configMapTemplate = (data: string, name = "a") =>
  `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\ndata:\n  ${data}\n`;
