// Runs the Postgres chart's own init script and the sandbox's Job over generated edits. Exits 1 if the servers differ.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { Command, Option } from "commander";
import { reportFailure } from "../client/process/failure";
import { table } from "../client/process/terminal";
import { mapValues, valueAt } from "../core/basics/values";
import { missingFrom } from "../core/platform/kinds/common/edits";
import { POSTGRES } from "../sandbox/packages";
import { createCertificates } from "../sandbox/servers/certificates";
import { runProgram } from "../sandbox/servers/programs";
import { Server } from "../sandbox/servers/server";
import { type Access, runInitJob } from "../sandbox/services/postgres/init-job";
import { PostgresServer } from "../sandbox/services/postgres/server";
import { installTools } from "../sandbox/tools";
import { wholeNumber } from "./arguments";
import { renderAlone } from "./charts/helm";
import { readCheckout } from "./charts/source";
import { isFulfilled, type Login, readFacts, succeeds } from "./postgres/facts";
import { FIRST, type Step, stepsFrom } from "./postgres/steps";

interface Options {
  readonly major: readonly string[];
  readonly seed: number;
  readonly sequences: number;
  readonly steps: number;
}

/** The chart's init script for a spec. */
type Render = (access: Access) => string;

interface Tally {
  deploys: number;
  failed: number;
  facts: number;
  differing: number;
}

function rendererFor(root: string, scratch: string): Render {
  const [chart] = readCheckout(root, ["Postgres"]).charts;
  if (!chart) throw new Error("the checkout has no Postgres");
  const copy = path.join(scratch, "chart");
  fs.cpSync(chart.directory, copy, { recursive: true, dereference: true });
  return (access) => {
    const rendering = renderAlone(chart, copy, { name: "db", namespace: "tenant-acme", spec: access });
    if ("failure" in rendering) throw new Error(rendering.failure);
    return String(rendering.objects.map((object) => valueAt(object, ["stringData", "init.sh"])).find(Boolean));
  };
}

function runScript(server: PostgresServer, script: string): Promise<string> {
  const PATH = [path.dirname(server.program("psql")), process.env.PATH].join(path.delimiter);
  return runProgram("bash", ["--norc", "-c", script], { env: { ...server.superuserVariables(), PATH } });
}

async function newServer(scratch: string, version: string): Promise<PostgresServer> {
  const directory = fs.mkdtempSync(path.join(scratch, "server-"));
  const { serving } = await createCertificates(directory);
  const server = new PostgresServer({ directory, certificate: serving }, { version, parameters: {} });
  await server.create();
  return server;
}

/** Takes one server through a step, and returns what came of it as facts. */
async function take(
  server: PostgresServer,
  step: Step,
  known: readonly Login[],
  job: () => Promise<unknown>,
): Promise<string[]> {
  const { user, database = "", sql = "" } = step.activity ?? {};
  const login = known.findLast(([name]) => name === user);
  const wasActive = login !== undefined && (await succeeds(server, login, database, sql));
  return [`job|${await isFulfilled(job())}`, `activity|${wasActive}`];
}

/** Stops at the first difference, since all later steps would repeat it. */
async function compareSequence(
  scratch: string,
  version: string,
  render: Render,
  seed: number,
  length: number,
  tally: Tally,
): Promise<void> {
  const [real, ours] = [await newServer(scratch, version), await newServer(scratch, version)];
  const next = stepsFrom(seed);
  const logins = new Map<string, Login>();
  let [step, deployed]: [Step, Access] = [{ edit: "install", access: FIRST }, FIRST];
  for (let count = 1; count <= length; count++, step = next(deployed)) {
    const { access } = step;
    const passwords = mapValues(access.users, ({ password = "" }) => password);
    const known = Object.entries(mapValues(deployed.users, ({ password = "" }) => password));
    for (const login of Object.entries(passwords)) logins.set(login.join(), login);
    const outcome = async (server: PostgresServer, job: () => Promise<unknown>): Promise<string[]> => [
      ...(await take(server, step, known, job)),
      ...(await readFacts(server, [...logins.values()])),
    ];
    const expected = await outcome(real, () => runScript(real, render(access)));
    const actual = await outcome(ours, () => runInitJob(ours, access, passwords));

    tally.deploys++;
    tally.facts += expected.length;
    if (expected.includes("job|true")) deployed = access;
    else tally.failed++;
    const differences = [
      ...missingFrom(expected, actual).map((fact) => `  chart    ${fact}`),
      ...missingFrom(actual, expected).map((fact) => `  sandbox  ${fact}`),
    ];
    if (differences.length === 0) continue;
    tally.differing++;
    console.log([`${version}, seed ${seed}, step ${count}: ${JSON.stringify(step)}`, ...differences].join("\n"));
    break;
  }
  await Server.stopAll();
}

async function compare(root: string, { major, seed, sequences, steps }: Options): Promise<void> {
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "compare-postgres-"));
  const rows = [["Major", "Deploys", "Failed Jobs", "Facts", "Sequences that differ"]];
  try {
    const render = rendererFor(root, scratch);
    await installTools(console.error);
    for (const version of major) {
      console.error(`${version}...`);
      const tally = { deploys: 0, failed: 0, facts: 0, differing: 0 };
      const firstSeed = seed * 100_000 + Number(version.slice(1)) * 1000;
      for (let index = 0; index < sequences; index++)
        await compareSequence(scratch, version, render, firstSeed + index, steps, tally);
      rows.push([version, ...Object.values(tally).map(String)]);
      if (tally.differing > 0) process.exitCode = 1;
    }
  } finally {
    await Server.stopAll();
    fs.rmSync(scratch, { recursive: true, force: true });
  }
  console.log(table(rows));
}

const MAJORS = Object.keys(POSTGRES);

new Command("compare-postgres.ts")
  .argument("<checkout>", "Cozystack's repository at a release")
  .addOption(new Option("--major <version...>", "only these versions").choices(MAJORS).default(MAJORS))
  .option("--seed <number>", "chooses the edits", wholeNumber(1), 1)
  .option("--sequences <count>", "sequences for each version, each on new servers", wholeNumber(1), 1)
  .option("--steps <count>", "deploys in each sequence", wholeNumber(1), 20)
  .action(compare)
  .parseAsync()
  .catch(reportFailure);
