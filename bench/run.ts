// `npm run bench [-- SUITE...]`: prints a Markdown table, and fails if a row misses its target.
import { spawnSync } from "node:child_process";
import { availableParallelism, cpus } from "node:os";
import { SANDBOX_VARIABLE } from "../core/contract/sandbox-settings";
import { commandRows } from "./command";
import { DIFF_TENANT, diffRows } from "./diff";
import { CLI, type Row } from "./measure";
import { PLAN_TENANTS, planRows } from "./plan";
import { REMOTE_TENANTS, remoteRows } from "./remote";
import { SCALE_TENANTS, scaleRows } from "./scale";
import { synthRows } from "./synth";

const SUITES: Record<string, () => Row[] | Promise<Row[]>> = {
  synth: synthRows,
  command: commandRows,
  plan: planRows,
  diff: diffRows,
  remote: remoteRows,
  scale: scaleRows,
};

/** `scale` takes much longer than all the others together. */
const USUAL_SUITES = Object.keys(SUITES).filter((name) => name !== "scale");

const THREE_DIGITS = new Intl.NumberFormat("en", { minimumSignificantDigits: 3, maximumSignificantDigits: 3 });

function holds({ ours, theirs, ratioAtMost = Infinity }: Row): boolean {
  return ours / theirs <= ratioAtMost;
}

function format(row: Row): string {
  const { work, against, ours, theirs, unit, ratioAtMost } = row;
  const figure = (value: number): string => `${THREE_DIGITS.format(value)} ${unit}`;
  const target = ratioAtMost === undefined ? "" : `${ratioAtMost.toFixed(2)}${holds(row) ? "" : " MISSED"}`;
  return `| ${[work, figure(ours), against, figure(theirs), (ours / theirs).toFixed(2), target].join(" | ")} |`;
}

async function measure(names: readonly string[]): Promise<void> {
  console.log(
    `${availableParallelism()} cores of ${cpus()[0]?.model ?? "an unknown processor"}, Node ${process.version}\n`,
  );
  console.log("| Work | Ours | Against | Theirs | Ratio | At most |\n|---|---|---|---|---|---|");
  for (const name of names) {
    for (const row of (await SUITES[name]?.()) ?? []) {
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
  void measure(asked.length > 0 ? asked : USUAL_SUITES);
} else {
  const tenants = [
    ...[PLAN_TENANTS, REMOTE_TENANTS, SCALE_TENANTS].flatMap((pair) => Object.values(pair)),
    DIFF_TENANT,
  ].flatMap((tenant) => ["--tenant", tenant]);
  const again = [process.execPath, ...process.execArgv, ...process.argv.slice(1)];
  process.exitCode =
    spawnSync(process.execPath, [CLI, "sandbox", "run", ...tenants, "--", ...again], { stdio: "inherit" }).status ?? 1;
}
