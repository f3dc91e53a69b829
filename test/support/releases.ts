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

/** The folder of a built release, or `undefined` if this checkout's history lacks it. */
export function releaseDirectory(commit: string): string | undefined {
  const directory = path.join(CACHE, commit);
  return fs.existsSync(directory) ? directory : undefined;
}

/** Builds each release that is not built yet from git history, with the dependencies of its own lock file. */
export function buildReleases(progress: (text: string) => void) {
  for (const commit of RELEASES.filter((release) => !releaseDirectory(release))) {
    if (spawnSync("git", ["cat-file", "-e", `${commit}^{commit}`], { cwd: ROOT }).status === 0) {
      progress(`Building release ${commit} for the upgrade test, into ${CACHE} (once)`);
      build(commit);
    } else {
      progress(`The upgrade from ${commit} is left out: this checkout lacks that commit. Try git fetch --unshallow.`);
    }
  }
}

function build(commit: string) {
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
    if (!releaseDirectory(commit)) fs.renameSync(attempt, path.join(CACHE, commit));
  } finally {
    fs.rmSync(attempt, { recursive: true, force: true });
  }
}
