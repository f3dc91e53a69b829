import { createHash } from "node:crypto";
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { UserError } from "../core/basics/user-error";
import { cachePath, type Installation, installInCache, runInstaller } from "./cache";
import { type Bundle, FIRST_BUNDLES, PROVIDERS, TOOLS } from "./packages";

// Not a dependency of this package, because it would add about 100 packages to every project that installs it.
const ISSUER_PACKAGE = "oidc-provider";
const ISSUER_PIN = `${ISSUER_PACKAGE}@8.8.1`;

const CONDA_CLIENTS = ["micromamba", "mamba", "conda"];
const ENGINE_REGISTRIES = ["registry.terraform.io", "registry.opentofu.org"];

/** The cache directory for these pinned packages, whether or not they are installed yet. */
function directoryOf(name: string, pins: readonly string[]): string {
  return cachePath(`${name}-${createHash("sha256").update(pins.join()).digest("hex").slice(0, 12)}`);
}

const issuerDirectory = (): string => directoryOf("issuer", [ISSUER_PIN]);

export function bundleDirectory({ name, pins }: Bundle): string {
  return directoryOf(name, pins);
}

export function toolPath(name: string, bundle = TOOLS): string {
  return path.join(bundleDirectory(bundle), "bin", name);
}

export function providerMirror(): string {
  return path.join(bundleDirectory(TOOLS), "mirror");
}

/** The URL from which to import the issuer's library. */
export function issuerLibrary(): string {
  const installed = createRequire(path.join(issuerDirectory(), "package.json"));
  return pathToFileURL(installed.resolve(ISSUER_PACKAGE)).href;
}

/** Installs the programs and the issuer's library, unless they are there. */
export async function installTools(progress: (text: string) => void, signal?: AbortSignal): Promise<void> {
  if (process.platform !== "linux") {
    throw new UserError(
      `the sandbox needs Linux, and this is ${process.platform}. Run it in a Linux container, a virtual machine or WSL.`,
    );
  }
  const missing = [
    ...FIRST_BUNDLES.filter(isMissing).map((bundle) => programs(bundle, signal)),
    ...(fs.existsSync(issuerDirectory()) ? [] : [issuer(signal)]),
  ];
  for (const installation of missing) {
    const { title, client, directory, size } = installation;
    progress(`Installing ${title} with ${path.basename(client)} into ${directory} (once, about ${size})`);
    await installInCache(installation);
  }
}

let lastInstall: Promise<unknown> = Promise.resolve();

/** Installs a bundle, unless it is there. Installs take turns, since two objects may need the same one at once. */
export async function installBundle(bundle: Bundle): Promise<void> {
  if (!isMissing(bundle)) return;
  const install = lastInstall.then(() => (isMissing(bundle) ? installInCache(programs(bundle)) : undefined));
  lastInstall = install.catch(() => undefined);
  await install;
}

function isMissing(bundle: Bundle): boolean {
  return !fs.existsSync(bundleDirectory(bundle));
}

interface Download extends Installation {
  /** The package manager. */
  readonly client: string;
  readonly size: string;
}

function programs(bundle: Bundle, signal?: AbortSignal): Download {
  // A conda that is set up as a shell function is not on PATH, but leaves its location in one of these variables.
  const client = [...CONDA_CLIENTS.flatMap(placesOnPath), process.env.MAMBA_EXE, process.env.CONDA_EXE].find(isFile);
  if (!client) {
    throw new UserError(
      "the sandbox needs micromamba, mamba or conda on PATH, to install its programs from conda-forge. Install one of them.",
      "local-development.md#what-it-needs",
    );
  }
  const fill = async (prefix: string): Promise<void> => {
    const channel = ["--override-channels", "--channel", "conda-forge"];
    await runInstaller(client, ["create", "--yes", "--prefix", prefix, ...channel, ...bundle.pins], signal);
    if (bundle === TOOLS) fillMirror(prefix);
  };
  return { ...bundle, source: "conda-forge", directory: bundleDirectory(bundle), client, fill };
}

function issuer(signal?: AbortSignal): Download {
  const client = placesOnPath("npm").find(isFile);
  if (!client) throw new UserError("the sandbox needs npm on PATH, to install its OIDC issuer. npm comes with Node.");
  const flags = ["--ignore-scripts", "--no-audit", "--no-fund", "--no-update-notifier", "--loglevel=error"];
  const fill = (prefix: string): Promise<void> =>
    runInstaller(client, ["install", "--prefix", prefix, ...flags, ISSUER_PIN], signal);
  const title = "the sandbox's OIDC issuer";
  return { title, source: "your npm registry", size: "9 MB", directory: issuerDirectory(), client, fill };
}

function placesOnPath(program: string): string[] {
  const folders = (process.env.PATH ?? "").split(path.delimiter).filter(Boolean);
  return folders.map((folder) => path.join(folder, program));
}

function isFile(file: string | undefined): boolean {
  return Boolean(file && fs.statSync(file, { throwIfNoEntry: false })?.isFile());
}

/**
 * Builds an unpacked provider mirror, so that `init` links and does not copy. conda-forge files every provider under
 * hashicorp.
 */
function fillMirror(prefix: string): void {
  for (const { namespace, name, version } of PROVIDERS) {
    const packaged = path.join(prefix, "plugins", "registry.terraform.io", "hashicorp", name, version);
    for (const registry of ENGINE_REGISTRIES) {
      for (const target of fs.readdirSync(packaged)) {
        const mirrored = path.join(prefix, "mirror", registry, namespace, name, version, target);
        fs.mkdirSync(mirrored, { recursive: true });
        for (const file of fs.readdirSync(path.join(packaged, target))) {
          fs.linkSync(path.join(packaged, target, file), path.join(mirrored, file));
        }
      }
    }
  }
}
