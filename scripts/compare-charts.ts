// Compares our verdicts on generated specs with what a release's own charts make of them. Exits 1 if they disagree.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { Argument, Command } from "commander";
import { reportFailure } from "../client/process/failure";
import { UserError } from "../core/basics/user-error";
import { didYouMean, quote } from "../core/basics/wording";
import { applicationsOf } from "../core/platform/catalogue";
import { checkManifest } from "../core/platform/check/manifest";
import { API_VERSION } from "../core/platform/devspace";
import { type Release, RELEASES } from "../core/platform/releases";
import { cachePath } from "../sandbox/cache";
import { installTools } from "../sandbox/tools";
import { wholeNumber } from "./arguments";
import { disagreementsOf, fieldsHarmedByNull } from "./charts/compare";
import { DryRun } from "./charts/dry-run";
import { Oracle } from "./charts/oracle";
import { Report } from "./charts/report";
import { type Chart, readCheckout } from "./charts/source";
import { type Trial, trialsOf } from "./charts/trials";

interface Options {
  readonly kind?: readonly string[];
  readonly seed: number;
  readonly confirm: number;
}

async function compareChart(
  chart: Chart,
  oracle: Oracle,
  release: Release,
  options: Options,
  report: Report,
): Promise<void> {
  const trials = trialsOf(chart, options.seed);
  await oracle.learn(trials.flatMap((trial) => (trial.change?.twin ? [trial, trial.change.twin] : [trial])));
  const tried = { ...chart, harmedByNull: fieldsHarmedByNull(trials, (question) => oracle.outcomeOf(question)) };
  for (const trial of trials) {
    const { name, namespace, spec, change } = trial;
    const manifest = { apiVersion: API_VERSION, kind: chart.kind, metadata: { name, namespace }, spec };
    const [outcome, twin] = [oracle.outcomeOf(trial), change?.twin && oracle.outcomeOf(change.twin)];
    report.add(tried, outcome, disagreementsOf(trial, outcome, twin, checkManifest(manifest, release)));
  }
  for (const trial of sampleOf(trials, options)) report.addConfirmation(chart.kind, trial, oracle.isConfirmed(trial));
}

/** Evenly spread, and every second one with a null, where our merge of the values is likeliest to differ from Helm's. */
function sampleOf(trials: readonly Trial[], { confirm, seed }: Options): Trial[] {
  const nulls = trials.filter(({ change }) => change?.value === null);
  return Array.from({ length: confirm }).flatMap((_, index) => {
    const pool = index % 2 === 0 ? trials : nulls;
    return pool[(Math.floor((pool.length * index) / confirm) + seed - 1) % pool.length] ?? [];
  });
}

function chosenKinds(release: Release, wanted: readonly string[] | undefined): readonly string[] {
  const kinds = applicationsOf(release).map(({ kind }) => kind);
  const unknown = wanted?.find((kind) => !kinds.includes(kind));
  if (unknown !== undefined)
    throw new UserError(`${release} has no kind ${quote(unknown)}; ${didYouMean(unknown, kinds)}`);
  return wanted ?? kinds;
}

async function compare(release: Release, root: string, options: Options): Promise<void> {
  const { charts, stock } = readCheckout(root, chosenKinds(release, options.kind));
  await installTools(console.error);
  const folders = { scratch: fs.mkdtempSync(path.join(os.tmpdir(), "compare-charts-")), cache: cachePath("charts") };
  const [dryRun, report] = [new DryRun(folders), new Report()];
  try {
    for (const chart of charts) {
      console.error(`${chart.kind}...`);
      await compareChart(chart, new Oracle(chart, stock, dryRun, folders), release, options, report);
    }
  } finally {
    await dryRun.close();
    fs.rmSync(folders.scratch, { recursive: true, force: true });
  }
  console.log(report.toString());
  if (!report.isClean) process.exitCode = 1;
}

new Command("compare-charts.ts")
  .addArgument(new Argument("<release>", "the release whose rules are compared").choices(RELEASES))
  .argument("<checkout>", "Cozystack's repository at that release")
  .option("--kind <kind...>", "only these kinds")
  .option("--seed <number>", "chooses the mixed specs and the confirmed ones", wholeNumber(1), 1)
  .option("--confirm <count>", "specs of each kind to render again with plain `helm template`", wholeNumber(0), 4)
  .action(compare)
  .parseAsync()
  .catch(reportFailure);
