import { resolve } from "node:path";
import { UserError } from "../../core/basics/user-error";
import { printable, printJson, printProgress, printResult } from "../../client/process/terminal";
import type { Format } from "../lib/options";
import { type Answers, completeAnswers } from "./answers";
import { type Files, projectFiles } from "./files";
import { npm } from "./npm";
import { OWN_PACKAGE } from "../lib/own-package";
import { sourceOfThisCopy } from "./source";
import { summarize } from "./summary";
import { writeProject } from "./write";

export interface InitFlags extends Partial<Answers> {
  readonly install: boolean;
  readonly format: Format;
}

/** Writes a new project, and installs its packages. */
export async function init(folder: string, { install, format, ...given }: InitFlags): Promise<void> {
  const directory = resolve(folder);
  const answers = await completeAnswers(given);
  const source = sourceOfThisCopy();
  const files = projectFiles(directory, answers, source);
  const outcome = writeProject(directory, files);
  if (outcome.kept.includes(".gitignore")) warnOfKeptGitignore(files);

  if (install) {
    printProgress(`Installing the project's packages, with ${OWN_PACKAGE.name} from ${source.dependency}`);
    if (!npm(["install", "--include=dev", "--no-audit", "--no-fund"], directory)) {
      throw new UserError(
        `the project is written, but npm failed; fix what it reports, and run npm install in ${directory}`,
      );
    }
  }
  if (format === "json") printJson({ directory, ...outcome, dependency: source.dependency, installed: install });
  else printResult(printable(summarize(directory, outcome, install, process.platform)));
}

function warnOfKeptGitignore(files: Files): void {
  const patterns = String(files.get(".gitignore")).trim().split("\n").join(" ");
  printProgress(`warning: your .gitignore was kept; make sure that it lists ${patterns}`);
}
