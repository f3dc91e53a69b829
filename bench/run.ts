// `npm run bench [-- SUITE...]`: prints a Markdown table, and fails if a row misses its target.
import { spawnSync } from "node:child_process";
import { availableParallelism, cpus } from "node:os";
import { SANDBOX_VARIABLE } from "../platform/sandbox-settings";
import { commandRows } from "./command";
import { DIFF_TENANT, diffRows } from "./diff";
import { CLI, type Row } from "./measure";
import { PLAN_TENANTS, planRows } from "./plan";
import { synthRows } from "./synth";

const SUITES: Record<string, () => Row[]> = {
  synth: synthRows,
  command: commandRows,
  plan: planRows,
  diff: diffRows,
};

function holds({ ours, theirs, ratioAtMost = Infinity }: Row): boolean {
  return ours / theirs <= ratioAtMost;
}

function format(row: Row): string {
  const { work, against, ours, theirs, unit, ratioAtMost } = row;
  const figure = (value: number): string => `${value.toPrecision(3)} ${unit}`;
  const target = ratioAtMost === undefined ? "" : `${ratioAtMost.toFixed(2)}${holds(row) ? "" : " MISSED"}`;
  return `| ${[work, figure(ours), against, figure(theirs), (ours / theirs).toFixed(2), target].join(" | ")} |`;
}

function measure(names: readonly string[]): void {
  console.log(
    `${availableParallelism()} cores of ${cpus()[0]?.model ?? "an unknown processor"}, Node ${process.version}\n`,
  );
  console.log("| Work | Ours | Against | Theirs | Ratio | At most |\n|---|---|---|---|---|---|");
  for (const name of names) {
    for (const row of SUITES[name]?.() ?? []) {
      console.log(format(row));
      if (!holds(row)) process.exitCode = 1;
    }
  }
}

const asked = process.argv.slice(2);
const unknown = asked.find((name) => !Object.hasOwn(SUITES, name));
if (unknown !== undefined) {
  console.error(`there is no suite "${unknown}"; use ${Object.keys(SUITES).join(", ")}`);
  process.exitCode = 1;
} else if (process.env[SANDBOX_VARIABLE]) {
  measure(asked.length > 0 ? asked : Object.keys(SUITES));
} else {
  const tenants = [...Object.values(PLAN_TENANTS), DIFF_TENANT].flatMap((tenant) => ["--tenant", tenant]);
  const again = [process.execPath, ...process.execArgv, ...process.argv.slice(1)];
  process.exitCode =
    spawnSync(process.execPath, [CLI, "sandbox", "run", ...tenants, "--", ...again], { stdio: "inherit" }).status ?? 1;
}
