import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { messageOf, UserError } from "../platform/user-error";
import { isRunning } from "./processes";

const PROVIDERS = [
  { namespace: "alekc", name: "kubectl", version: "2.1.3" },
  { namespace: "hashicorp", name: "null", version: "3.2.4" },
  { namespace: "hashicorp", name: "external", version: "2.4.0" },
];

const PACKAGES = [
  "terraform=1.15.5",
  "opentofu=1.11.5",
  "kubernetes-server=1.34.3",
  "kubernetes-client=1.34.3",
  "kubernetes-helm=4.2.0",
  "etcd=3.4.16",
  "minio-server=2025.01.20",
  "openssl=4.0.1",
  ...PROVIDERS.map(({ name, version }) => `terraform-provider-${name}=${version}`),
];

const CONDA_CLIENTS = ["micromamba", "mamba", "conda"];
const ENGINE_REGISTRIES = ["registry.terraform.io", "registry.opentofu.org"];

/** Where the pinned programs are, or will be once installed. */
function toolsDirectory(): string {
  const cache = process.env.XDG_CACHE_HOME || path.join(os.homedir(), ".cache");
  const pins = createHash("sha256").update(PACKAGES.join()).digest("hex").slice(0, 12);
  return path.resolve(cache, "cdktf-devspace", `tools-${pins}`);
}

export function toolPath(name: string): string {
  return path.join(toolsDirectory(), "bin", name);
}

export function providerMirror(): string {
  return path.join(toolsDirectory(), "mirror");
}

/** Says what this machine lacks to run a sandbox, if anything. */
function missingRequirement(): string | undefined {
  if (process.platform !== "linux") {
    return `the sandbox needs Linux, and this is ${process.platform}. Run it in a Linux container, a virtual machine or WSL.`;
  }
  if (isInstalled() || findCondaClient()) return undefined;
  return "the sandbox needs micromamba, mamba or conda on PATH, to install its programs from conda-forge. Install one of them.";
}

/**
 * Installs the programs unless they are there. Each attempt fills a directory of its own and then publishes it with one
 * symbolic link, so an interrupted install is never used and two at once do no harm.
 */
export async function installTools(progress: (text: string) => void, signal?: AbortSignal): Promise<void> {
  const missing = missingRequirement();
  if (missing) throw new UserError(missing);
  const client = findCondaClient();
  if (isInstalled() || !client) return;

  const published = toolsDirectory();
  const attempt = `${published}.${process.pid}`;
  progress(`Installing the sandbox's programs with ${path.basename(client)} into ${published} (once, about 1.1 GB)`);
  try {
    fs.mkdirSync(path.dirname(published), { recursive: true });
    removeAbandonedAttempts(published);
    await createPrefix(client, attempt, signal);
    fillMirror(attempt);
    fs.symlinkSync(path.basename(attempt), published);
  } catch (error) {
    if (fs.existsSync(attempt)) fs.rmSync(attempt, { recursive: true });
    if (isInstalled()) return;
    throw new UserError(
      `could not install the sandbox's programs: ${messageOf(error)}. ` +
        `Check that conda-forge is reachable and that ${path.dirname(published)} is writable, or set XDG_CACHE_HOME.`,
    );
  }
}

function isInstalled(): boolean {
  return fs.existsSync(providerMirror());
}

function findCondaClient(): string | undefined {
  const folders = (process.env.PATH ?? "").split(path.delimiter).filter(Boolean);
  const onPath = CONDA_CLIENTS.flatMap((client) => folders.map((folder) => path.join(folder, client)));
  // A client that is set up as a shell function is not on PATH, but leaves its location in one of these.
  return [...onPath, process.env.MAMBA_EXE, process.env.CONDA_EXE].find(
    (file) => file && fs.statSync(file, { throwIfNoEntry: false })?.isFile(),
  );
}

function removeAbandonedAttempts(published: string): void {
  const cache = path.dirname(published);
  for (const entry of fs.readdirSync(cache)) {
    const [name, pid] = entry.split(".");
    if (name !== path.basename(published) || !pid) continue;
    const abandoned = Number(pid) === process.pid || !isRunning(Number(pid));
    if (abandoned && !isInstalled()) fs.rmSync(path.join(cache, entry), { recursive: true, force: true });
  }
  // A link whose directory someone deleted.
  if (fs.lstatSync(published, { throwIfNoEntry: false }) && !isInstalled()) fs.rmSync(published, { recursive: true });
}

async function createPrefix(client: string, prefix: string, signal?: AbortSignal): Promise<void> {
  const args = ["create", "--yes", "--prefix", prefix, "--override-channels", "--channel", "conda-forge", ...PACKAGES];
  const child = spawn(client, args, { stdio: ["ignore", 2, 2] });
  signal?.addEventListener("abort", () => child.kill());
  await once(child, "exit");
  if (child.exitCode === 0) return;
  throw new Error(`${path.basename(client)} ended with ${child.signalCode ?? `exit code ${String(child.exitCode)}`}`);
}

/** An unpacked mirror, which `init` links to instead of copying. conda-forge files every provider under hashicorp. */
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
