import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { atExit } from "./at-exit";

/** A directory that only this user can read, and that lasts as long as the process. */
export function privateDirectory(parent = tmpdir()): string {
  const directory = mkdtempSync(join(parent, ".cdktf-devspace-"));
  atExit(() => rmSync(directory, { recursive: true, force: true }));
  return directory;
}
