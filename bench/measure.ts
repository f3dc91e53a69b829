import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const ROOT = join(__dirname, "..");
export const CLI = join(ROOT, "dist", "cli", "main.js");

/** Two figures from one run, and how far `ours / theirs` may go. */
export interface Row {
  readonly work: string;
  readonly against: string;
  readonly ours: number;
  readonly theirs: number;
  readonly unit: "s" | "MiB";
  /** Left out for a row that only informs. */
  readonly ratioAtMost?: number;
}

export interface RunOptions {
  readonly cwd?: string;
  readonly env?: NodeJS.ProcessEnv;
}

/** The output of a command that must succeed. */
export function run(command: string, args: readonly string[], { cwd = ROOT, env }: RunOptions = {}): string {
  return execFileSync(command, args, {
    cwd,
    // The sandbox sets extra CAs, which nothing here needs and which slow down the start of every Node.
    env: { ...process.env, NODE_EXTRA_CA_CERTS: undefined, ...env },
    encoding: "utf8",
    maxBuffer: Infinity,
    stdio: "pipe",
  });
}

/** Runs a script of apps/. */
export function runApp(name: string, args: readonly (string | number)[], outdir?: string): string {
  return run("node", [join(__dirname, "apps", `${name}.js`), ...args.map(String)], { env: { CDKTF_OUTDIR: outdir } });
}

/** A run that missed its edit would be quick for the wrong reason. */
export function expectIn(output: string, text: string): void {
  if (!output.includes(text)) throw new Error(`expected "${text}" in:\n${output}`);
}

/**
 * The seconds of the round with the median ratio, after one round to warm caches. The two take turns, so that a busy
 * moment costs both sides of a ratio. `prepare` runs before each round, and is not timed.
 */
export function race(
  rounds: number,
  ours: () => unknown,
  theirs: () => unknown,
  prepare?: () => void,
): Pick<Row, "ours" | "theirs" | "unit"> {
  const laps = Array.from({ length: rounds + 1 }, () => {
    prepare?.();
    return { ours: seconds(ours), theirs: seconds(theirs) };
  }).slice(1);
  const median = laps.toSorted((a, b) => a.ours / a.theirs - b.ours / b.theirs)[Math.floor(rounds / 2)];
  return { ours: NaN, theirs: NaN, ...median, unit: "s" };
}

function seconds(work: () => unknown): number {
  const start = performance.now();
  work();
  return (performance.now() - start) / 1000;
}

/** A folder that lasts as long as the process. */
export function scratchDirectory(): string {
  const directory = mkdtempSync(join(tmpdir(), "cdktf-devspace-bench-"));
  process.on("exit", () => rmSync(directory, { recursive: true, force: true }));
  return directory;
}
