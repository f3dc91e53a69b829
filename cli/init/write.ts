import fs from "node:fs";
import { dirname, join } from "node:path";
import { z } from "zod";
import { messageOf, UserError } from "../../core/basics/user-error";
import { listOf } from "../../core/basics/wording";
import { type Files, PROJECT_PACKAGES } from "./files";
import { OWN_PACKAGE } from "../lib/own-package";

/** Files that are not overwritten. A new repository often has them, and the project works with any contents. */
const KEPT_IF_PRESENT = ["README.md", ".gitignore", ".gitattributes"];

export interface Outcome {
  readonly written: readonly string[];
  /** Files that were there already, and are unchanged. */
  readonly kept: readonly string[];
}

/** Writes all the files or none. */
export function writeProject(directory: string, files: Files): Outcome {
  const created: string[] = [];
  try {
    const isStub = isInstallStub(join(directory, "package.json"));
    const present = [...files.keys()].filter((path) => exists(join(directory, path)));
    const kept = present.filter((path) => KEPT_IF_PRESENT.includes(path));
    refuseClashes(
      directory,
      present.filter((path) => !kept.includes(path) && !(isStub && path === "package.json")),
    );

    // Replace the stub package.json last, since that is the only write that cannot be undone.
    const fresh = [...files].filter(([path]) => !present.includes(path));
    for (const [path, content] of fresh) {
      const file = join(directory, path);
      const firstNewFolder = fs.mkdirSync(dirname(file), { recursive: true });
      if (firstNewFolder !== undefined) created.push(firstNewFolder);
      fs.writeFileSync(file, content, { flag: "wx" });
      created.push(file);
    }
    if (isStub) fs.writeFileSync(join(directory, "package.json"), files.get("package.json") ?? "");
    return { written: [...files.keys()].filter((path) => !kept.includes(path)), kept };
  } catch (error) {
    for (const path of created) fs.rmSync(path, { recursive: true, force: true });
    if (error instanceof UserError) throw error;
    throw new UserError(`the project cannot be written to ${directory} (${messageOf(error)}); name another folder`);
  }
}

/** Whether a path exists. A broken symbolic link counts. */
function exists(path: string): boolean {
  return fs.lstatSync(path, { throwIfNoEntry: false }) !== undefined;
}

function refuseClashes(directory: string, clashes: readonly string[]): void {
  if (clashes.length === 0) return;
  throw new UserError(
    `${directory} already has ${listOf(clashes, "and")}, so nothing was written; name an empty folder, as in: init my-project`,
  );
}

const packageList = z.partialRecord(z.enum(PROJECT_PACKAGES), z.string()).optional();
const installStub = z
  .strictObject({ dependencies: packageList, devDependencies: packageList })
  .refine(({ dependencies, devDependencies }) => OWN_PACKAGE.name in { ...dependencies, ...devDependencies });

/**
 * Whether this is the package.json that `npm install` of this package leaves in an empty folder, which is safe to
 * replace.
 */
function isInstallStub(file: string): boolean {
  try {
    return installStub.safeParse(JSON.parse(fs.readFileSync(file, "utf8"))).success;
  } catch {
    return false;
  }
}
