import { randomUUID } from "node:crypto";
import fs from "node:fs";
import { basename, join, sep } from "node:path";
import { PACKAGE_ROOT } from "../../core/basics/manual";
import type { Answers } from "./answers";
import { OWN_PACKAGE } from "../lib/own-package";
import type { Source } from "./source";

/** Contents by path in the project, with forward slashes. */
export type Files = ReadonlyMap<string, string | Buffer>;

/** A new project gets these packages, in the versions that this package is tested with. */
const DEPENDENCIES = ["cdktf", "constructs"];
const DEV_DEPENDENCIES = ["@types/node", "tsx", "typescript"];

export const PROJECT_PACKAGES = [OWN_PACKAGE.name, ...DEPENDENCIES, ...DEV_DEPENDENCIES];

/** Every file of a new project in `directory`. */
export function projectFiles(directory: string, { tenant, bucket, ci }: Answers, source: Source): Files {
  const name = packageNameOf(directory);
  const values: Readonly<Record<string, string>> = { NAME: name, TENANT: tenant, BUCKET: bucket };
  const filled = templatesIn("project").map(([path, text]): [string, string] => [
    // npm leaves a .gitignore out of every package.
    path === "gitignore" ? ".gitignore" : path,
    text.replace(/%([A-Z]+)%/g, (placeholder, key: string) => values[key] ?? placeholder),
  ]);
  return new Map<string, string | Buffer>([
    ["package.json", packageJson(name, source)],
    ["cdktf.json", cdktfJson()],
    ...filled,
    ...templatesIn(ci),
    ...source.files,
  ]);
}

/** The folder's name as a valid npm name. Messages about who owns an object use it as the project's name. */
function packageNameOf(directory: string): string {
  const words = basename(directory)
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .match(/[a-z0-9]+/g);
  const name = words?.join("-").slice(0, 63);
  return name === undefined || name === OWN_PACKAGE.name ? "infrastructure" : name;
}

function templatesIn(folder: string): [path: string, text: string][] {
  const root = join(PACKAGE_ROOT, "templates", folder);
  return fs
    .readdirSync(root, { recursive: true, encoding: "utf8" })
    .filter((path) => fs.statSync(join(root, path)).isFile())
    .sort()
    .map((path) => [path.replaceAll(sep, "/"), fs.readFileSync(join(root, path), "utf8")]);
}

function packageJson(name: string, { dependency }: Source): string {
  const versionsOf = (names: readonly string[]): Record<string, string | undefined> =>
    Object.fromEntries(names.map((one) => [one, OWN_PACKAGE.devDependencies[one]]));
  return asJson({
    name,
    private: true,
    engines: OWN_PACKAGE.engines,
    scripts: { test: "tsc && node --import tsx --test test/all.ts" },
    dependencies: { ...versionsOf(DEPENDENCIES), [OWN_PACKAGE.name]: dependency },
    devDependencies: versionsOf(DEV_DEPENDENCIES),
    allowScripts: { esbuild: true },
  });
}

/** The project's cdktf.json. Its random `projectId` tells it apart from other projects, even of the same name. */
function cdktfJson(): string {
  const app = "node --import tsx main.ts";
  return asJson({ language: "typescript", app, projectId: randomUUID(), sendCrashReports: "false" });
}

function asJson(value: unknown): string {
  return `${JSON.stringify(value, undefined, 2)}\n`;
}
