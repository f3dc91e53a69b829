import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, rmSync, existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { UserError } from "../../platform/user-error";
import { didYouMean, quote } from "../../platform/wording";
import { type Project, readProject } from "./project";
import { readStack, type SynthesizedStack } from "./synthesized";

interface CdktfManifest {
  readonly stacks: Readonly<Record<string, { readonly workingDirectory: string }>>;
}

/** Runs the app as `cdktf synth` does, without that CLI's start-up time, and returns the stacks of this library. */
export async function synthesizeApp({ app, outdir, context }: Project = readProject()): Promise<SynthesizedStack[]> {
  const manifestFile = join(outdir, "manifest.json");
  mkdirSync(outdir, { recursive: true });
  rmSync(manifestFile, { force: true });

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
  if (status !== 0) throw new UserError(`the app (${app}) failed; mend what it reports above`);
  if (!existsSync(manifestFile))
    throw new UserError(`the app (${app}) wrote nothing to ${outdir}; end it with app.synth()`);

  const manifest = JSON.parse(readFileSync(manifestFile, "utf8")) as CdktfManifest;
  return Object.values(manifest.stacks).flatMap((stack) => readStack(join(outdir, stack.workingDirectory)) ?? []);
}

/** Synthesizes the app and returns one of its stacks. */
export async function loadStack(name: string): Promise<SynthesizedStack> {
  return stackNamed(await synthesizeApp(), name);
}

export function stackNamed(stacks: readonly SynthesizedStack[], name: string): SynthesizedStack {
  const found = stacks.find(({ description }) => description.name === name);
  if (found) return found;
  const names = stacks.map(({ description }) => description.name);
  const remedy = names.length > 0 ? didYouMean(name, names) : "add a TenantStack to it";
  throw new UserError(`the app has no DevSpace stack ${quote(name)}; ${remedy}`);
}
