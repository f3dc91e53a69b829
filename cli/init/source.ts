import fs from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { PACKAGE_ROOT } from "../../core/basics/manual";
import { UserError } from "../../core/basics/user-error";
import { valueAt } from "../../core/basics/values";
import { privateDirectory } from "../../client/process/private-directory";
import { npm } from "./npm";
import { OWN_PACKAGE } from "../lib/own-package";

/** How a new project gets this package. */
export interface Source {
  /** The value in the project's `dependencies`. */
  readonly dependency: string;
  /** Files that the project needs for this dependency: a tarball, by its path in the project. */
  readonly files: ReadonlyMap<string, Buffer>;
}

const TARBALL = `${OWN_PACKAGE.name}-${OWN_PACKAGE.version}.tgz`;

/**
 * Where the new project gets this package: from the URL and commit that this copy was installed from. A local tarball
 * is copied into the project, since colleagues and CI cannot read this machine's files. A copy of unknown origin, such
 * as a clone, is packed first.
 */
export function sourceOfThisCopy(): Source {
  const origin = recordedOrigin();
  if (origin !== undefined && isShareableUrl(origin)) return { dependency: origin, files: new Map() };
  const path = `vendor/${TARBALL}`;
  return { dependency: `file:${path}`, files: new Map([[path, fs.readFileSync(tarballAt(origin) ?? packThisCopy())]]) };
}

/** Where npm or npx installed this copy from, according to its hidden lock file. */
function recordedOrigin(): string | undefined {
  const record = join(dirname(PACKAGE_ROOT), ".package-lock.json");
  if (!fs.existsSync(record)) return undefined;
  const entry = `node_modules/${basename(PACKAGE_ROOT)}`;
  const origin = valueAt(JSON.parse(fs.readFileSync(record, "utf8")), ["packages", entry, "resolved"]);
  return typeof origin === "string" ? origin : undefined;
}

/** Whether the origin is a git or web URL without credentials, and so is safe to commit in package.json. */
function isShareableUrl(origin: string): boolean {
  if (origin.startsWith("file:") || !URL.canParse(origin)) return false;
  const { protocol, username, password, search } = new URL(origin);
  return password === "" && search === "" && (username === "" || protocol === "git+ssh:");
}

function tarballAt(origin: string | undefined): string | undefined {
  if (!origin?.startsWith("file:")) return undefined;
  const file = resolve(PACKAGE_ROOT, "..", "..", origin.slice("file:".length));
  return fs.statSync(file, { throwIfNoEntry: false })?.isFile() ? file : undefined;
}

/**
 * Packs this package into a tarball. The scripts are removed, or npm would rebuild from sources that may be missing.
 */
function packThisCopy(): string {
  const directory = privateDirectory();
  const shipped = [...OWN_PACKAGE.files.filter((entry) => !entry.startsWith("!")), "README.md", "LICENSE"];
  for (const entry of shipped) fs.cpSync(join(PACKAGE_ROOT, entry), join(directory, entry), { recursive: true });
  fs.writeFileSync(join(directory, "package.json"), JSON.stringify({ ...OWN_PACKAGE, scripts: {} }, undefined, 2));
  if (!npm(["pack", "--loglevel=error"], directory)) {
    throw new UserError(`npm could not pack ${PACKAGE_ROOT}, so nothing was written; fix what it reports above`);
  }
  return join(directory, TARBALL);
}
