import { relative } from "node:path";
import { shellQuote } from "../../sandbox/processes";
import type { Outcome } from "./write";

/** In the project, since this copy of the package may be in npx's cache. */
const MANUAL = "node_modules/cdktf-devspace/docs/getting-started.md";

/** What `init` wrote, and the next commands that work on this system. */
export function summarize(
  directory: string,
  { written, kept }: Outcome,
  isInstalled: boolean,
  system: NodeJS.Platform,
): string {
  const hasSandbox = system === "linux";
  const steps = [
    ...changeDirectory(directory, system),
    ...(isInstalled ? [] : ["npm install"]),
    "npm test",
    ...(hasSandbox ? ["npx cdktf-devspace sandbox run -- cdktf-devspace deploy dev"] : []),
  ];
  return [
    `Wrote a project to ${directory}:`,
    ...written.map((file) => `  ${file}`),
    ...kept.map((file) => `  ${file} was there already, and is unchanged`),
    "\nTo try it with no cloud account:",
    ...steps.map((step) => `  ${step}`),
    `\nTo deploy it to the cloud, see ${MANUAL}`,
  ].join("\n");
}

function changeDirectory(directory: string, system: NodeJS.Platform): string[] {
  const path = relative(".", directory);
  if (path === "") return [];
  if (/^\w[\w./-]*$/.test(path)) return [`cd ${path}`];
  // cmd.exe knows only double quotes, which no path on Windows can contain.
  return [`cd ${system === "win32" ? `"${directory}"` : shellQuote(directory)}`];
}
