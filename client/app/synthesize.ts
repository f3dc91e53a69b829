import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, renameSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { UserError } from "../../core/basics/user-error";
import { didYouMean, quote } from "../../core/basics/wording";
import { PROVIDER_LOCK_FILE } from "../../core/contract/provider-lock";
import { privateDirectory } from "../process/private-directory";
import { printProgress } from "../process/terminal";
import { type Project, readProject } from "./project";
import { type AppStack, isVariablesFile, readStack, type SynthesizedStack } from "./synthesized";

interface CdktfManifest {
  readonly stacks: Readonly<Record<string, StackEntry>>;
}

interface StackEntry {
  readonly workingDirectory: string;
  readonly dependencies?: readonly string[];
  readonly annotations?: readonly {
    readonly constructPath: string;
    readonly level: string;
    readonly message: string;
  }[];
}

/** What users keep beside a synthesized stack for the engine to read. */
function isUsersFile(name: string): boolean {
  return name === PROVIDER_LOCK_FILE || isVariablesFile(name);
}

/**
 * Runs the app as `cdktf synth` does, without that CLI's start-up time, and returns the stacks of this library. They go
 * into private folders, so that no other command can change what this one reviews and applies.
 */
export async function synthesizeApp({ app, outdir: shared, context }: Project = readProject()): Promise<AppStack[]> {
  mkdirSync(shared, { recursive: true });
  const [outdir, stacksFolder] = [privateDirectory(shared), privateDirectory(shared)];
  const manifestFile = join(outdir, "manifest.json");

  // As under the cdktf CLI, the app cannot see Terraform's variables, so it cannot synthesize a secret.
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("TF_VAR_"));
  const env = {
    ...Object.fromEntries(inherited),
    PATH: [resolve("node_modules/.bin"), process.env.PATH].join(delimiter),
    CDKTF_OUTDIR: outdir,
    CDKTF_CONTEXT_JSON: JSON.stringify(context),
  };
  // The app's stdout goes to stderr, since stdout is for our result.
  const child = spawn(app, { shell: true, env, stdio: ["ignore", 2, 2] });
  const [status] = (await once(child, "close")) as [number | null];
  if (status !== 0)
    throw new UserError(`the app (${app}) failed; fix what it reports above`, "constructs.md#errors-and-warnings");
  if (!existsSync(manifestFile)) {
    throw new UserError(
      `the app (${app}) wrote no stack where CDKTF_OUTDIR says; end it with app.synth(), and give the App no outdir`,
    );
  }

  const manifest = JSON.parse(readFileSync(manifestFile, "utf8")) as CdktfManifest;
  return Object.entries(manifest.stacks).flatMap(([name, { workingDirectory, annotations = [] }]) => {
    // As deep as cdktf.out/stacks/NAME, so that relative paths to modules and files lead to the same place.
    const [directory, publicDirectory] = [join(stacksFolder, name), join(shared, workingDirectory)];
    renameSync(join(outdir, workingDirectory), directory);
    const usersFiles = existsSync(publicDirectory) ? readdirSync(publicDirectory).filter(isUsersFile) : [];
    // The project's lock file, which synth has copied, wins over one that an earlier run has left.
    for (const file of usersFiles.filter((name) => !existsSync(join(directory, name)))) {
      copyFileSync(join(publicDirectory, file), join(directory, file));
    }
    const stack = readStack(directory);
    const warnings = annotations
      .filter(({ level }) => level === "@cdktf/warn")
      .map(({ constructPath, message }) => `[${constructPath}] ${message}`);
    return stack ? [{ ...stack, publicDirectory, dependencies: dependenciesOf(name, manifest), warnings }] : [];
  });
}

/** Prints synth's warnings, which the app leaves to the command that runs it. */
export function printWarnings({ warnings }: AppStack): void {
  for (const warning of warnings) printProgress(`warning: ${warning}`);
}

function dependenciesOf(name: string, { stacks }: CdktfManifest): string[] {
  const found = new Set(stacks[name]?.dependencies);
  // The loop also visits what it adds.
  for (const dependency of found) stacks[dependency]?.dependencies?.forEach((further) => found.add(further));
  return [...found];
}

/** Synthesizes the app and returns one of its stacks. */
export async function loadStack(name: string): Promise<AppStack> {
  return stackNamed(await synthesizeApp(), name);
}

export function stackNamed<T extends SynthesizedStack>(stacks: readonly T[], name: string): T {
  const found = stacks.find(({ description }) => description.name === name);
  if (found) return found;
  const names = stacks.map(({ description }) => description.name);
  const remedy = names.length > 0 ? didYouMean(name, names) : "add a TenantStack to it";
  throw new UserError(`the app has no DevSpace stack ${quote(name)}; ${remedy}`);
}
