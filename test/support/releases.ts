import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

/** The commit of every release whose state and programs must keep working. A new release is one more line. */
export const RELEASES = [
  "0be4a83", // format 1
  "ba9c487", // format 1
];

const ROOT = path.join(__dirname, "..", "..");
const CACHE = path.join(process.env.XDG_CACHE_HOME || path.join(os.homedir(), ".cache"), "cdktf-devspace", "releases");

/**
 * The folder of a release, which is built on first use with the dependencies of its own lock file. It is `undefined` if
 * this checkout's history lacks the commit.
 */
export function releaseDirectory(commit: string): string | undefined {
  const directory = path.join(CACHE, commit);
  if (fs.existsSync(directory)) return directory;
  if (spawnSync("git", ["cat-file", "-e", `${commit}^{commit}`], { cwd: ROOT }).status !== 0) {
    process.stderr.write(`The upgrade from ${commit} is skipped: this checkout lacks it. Try git fetch --unshallow.\n`);
    return undefined;
  }
  process.stderr.write(`Building release ${commit} for the upgrade test, into ${CACHE} (once)\n`);
  build(commit, directory);
  return directory;
}

function build(commit: string, directory: string) {
  fs.mkdirSync(CACHE, { recursive: true });
  // Renamed when it is whole, so that an interrupted build is never used.
  const attempt = fs.mkdtempSync(path.join(CACHE, "building-"));
  const run = (command: string, ...args: string[]) => execFileSync(command, args, { cwd: attempt, encoding: "utf8" });
  try {
    const archive = path.join(attempt, "source.tar");
    execFileSync("git", ["archive", "--output", archive, commit], { cwd: ROOT });
    run("tar", "--extract", "--file", archive);
    run("npm", "ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund");
    // Its types were checked when it was released, so our compiler spares us its development tools.
    const compilerOptions = ["--noCheck", "--typeRoots", path.join(ROOT, "node_modules", "@types")];
    run(path.join(ROOT, "node_modules", ".bin", "tsc"), "--project", "tsconfig.build.json", ...compilerOptions);
    if (!fs.existsSync(directory)) fs.renameSync(attempt, directory);
  } finally {
    fs.rmSync(attempt, { recursive: true, force: true });
  }
}
