import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { messageOf, UserError } from "../../core/basics/user-error";
import { countOf, quote } from "../../core/basics/wording";
import { generatedModule, HEADING, isClassName } from "../../core/generate/module";
import { formatTypeScript } from "../../core/import/format";
import { additionsIn, describeAddition } from "../../core/platform/cloud/additions";
import { API_VERSION } from "../../core/platform/devspace";
import { tenantAccess } from "../../client/api/access";
import { readCloudKinds } from "../../client/api/cloud-kinds";
import { Kubectl } from "../../client/api/kubectl";
import { readSchemas, servedKinds } from "../../client/api/tenant-kinds";
import { loadStack } from "../../client/app/synthesize";
import { oneLine, printJson, printProgress, printResult } from "../../client/process/terminal";
import type { Format } from "../lib/options";

export interface GenerateFlags {
  readonly output: string;
  readonly format: Format;
}

export async function generate(stackName: string, { output: file, format }: GenerateFlags): Promise<void> {
  const exists = isEarlierOutput(file);
  const { description: stack } = await loadStack(stackName);
  const kubectl = new Kubectl(tenantAccess(stack));
  const [served, document] = await Promise.all([servedKinds(kubectl), readSchemas(kubectl)]);
  if (served.length === 0) {
    throw new UserError(`this API does not serve ${API_VERSION}; run \`cdktf-devspace doctor ${stack.name}\``);
  }
  const all = additionsIn(await readCloudKinds(kubectl, served, document));
  const additions = all.filter(({ kind }) => isClassName(kind));
  for (const { kind } of all.filter((addition) => !additions.includes(addition))) {
    printProgress(oneLine(`Left out the kind ${quote(kind)}, which cannot be the name of a class.`));
  }

  // An earlier module is rewritten even with nothing in it, since the app may import from it.
  const isWritten = exists || additions.length > 0;
  if (isWritten) write(file, await formatTypeScript(generatedModule(additions)));
  const added = additions.flatMap(describeAddition);
  const classes = additions.map(({ kind }) => kind);
  if (format === "json") printJson({ file: isWritten ? file : null, classes, added });
  else printResult(summaryOf(file, added, exists));
}

function summaryOf(file: string, added: readonly string[], exists: boolean): string {
  if (added.length === 0) {
    return `The package has every kind and field of the cloud.${exists ? ` ${file} now only exports the package.` : ""}`;
  }
  return [
    `Wrote ${file}, with ${countOf(added.length, "addition")} that no chart rule checks:`,
    ...added.map((name) => `  ${oneLine(name)}`),
    "Import the classes from that file, and commit it.",
  ].join("\n");
}

/** Whether the file exists. Throws if it exists and this command did not write it. */
function isEarlierOutput(file: string): boolean {
  const refuse = (problem: string): UserError => new UserError(`${file} ${problem}; name another file with --output`);
  if (!/\.[cm]?ts$/.test(file)) throw refuse("does not end in .ts");
  if (!existsSync(file)) return false;
  let text: string;
  try {
    text = readFileSync(file, "utf8");
  } catch (error) {
    throw refuse(`cannot be read (${messageOf(error)})`);
  }
  if (!text.startsWith(HEADING)) throw refuse("exists, and generate did not write it");
  return true;
}

function write(file: string, source: string): void {
  try {
    mkdirSync(dirname(file), { recursive: true });
    writeFileAtomic.sync(file, source);
  } catch (error) {
    throw new UserError(`${file} cannot be written (${messageOf(error)}); name another file with --output`);
  }
}
