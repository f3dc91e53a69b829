import fs from "node:fs";
import path from "node:path";
import { errorAt, warningAt } from "../../../core/basics/problem";
import { overDefaults } from "../../../scripts/charts/batch";
import { disagreementsOf } from "../../../scripts/charts/compare";
import { EXCEPTIONS, type TriedChart } from "../../../scripts/charts/exceptions";
import { Report } from "../../../scripts/charts/report";
import type { Chart } from "../../../scripts/charts/source";
import { trialsOf } from "../../../scripts/charts/trials";
import { ROOT } from "../../support/project";

const trial = (value: unknown) => ({
  ...{ name: "demo", namespace: "tenant-acme", spec: { host: value } },
  change: { path: ["host"], value, isDeliberate: Boolean(value) },
});
const error = errorAt(["spec", "host"], "is wrong; fix it");
const warning = warningAt("no-effect", ["spec", "host"], "is not read; remove it");
const twin = { digest: "twin", copies: 1, mentions: 2 };
const own = { ...twin, digest: "own" };

test.each([
  ["a spec that works", "a", own, [], []],
  ["a warning of a spec that works", "a", own, [warning], []],
  ["an error in a spec that works", "a", own, [error], ["refused"]],
  ["a failure that we refuse", "a", { failure: "YAML" }, [error], []],
  ["a failure that we only warn of", "a", { failure: "YAML" }, [warning], ["passed"]],
  ["text that arrives changed", "no", { ...own, copies: 0 }, [], ["passed"]],
  ["text that is cut, and that we refuse", "a #b", { ...own, mentions: 1 }, [error], []],
  ["a value that does nothing", "a", twin, [], ["silent"]],
  ["a value that does nothing, with a warning", "a", twin, [warning], []],
  ["a harmless null that we refuse", null, twin, [error], ["refused"]],
  ["a null that removes a default", null, { digest: "own" }, [], ["silent"]],
  ["a Role that covers every Secret", "a", { ...own, opensSecrets: true }, [warning], ["silent"]],
])("%s", (_title, value, outcome, problems, types) => {
  expect(disagreementsOf(trial(value), outcome, twin, problems).map(({ type }) => type)).toEqual(types);
});

test("a report is clean only while each disagreement has a listed reason", () => {
  const report = new Report();
  const add = (problem) =>
    report.add({ kind: "Redis" } as TriedChart, own, disagreementsOf(trial("a"), own, twin, [problem]));
  add(errorAt(["spec", "typo"], "unknown field; use host"));
  expect(report.isClean).toBe(true);
  add(error);
  expect(report.isClean).toBe(false);
  expect(String(report)).toContain("refused Redis spec.host: is wrong; fix it (1)");
  expect(String(report)).toContain("0 agree, 1 differ for a listed reason, 1 disagree");
});

test("the manual gives a reason for exactly the script's exceptions", () => {
  const page = fs.readFileSync(path.join(ROOT, "docs", "maintainers", "chart-comparison.md"), "utf8");
  const table = page.slice(page.indexOf("## Where the verdicts differ"));
  expect(table.match(/(?<=^\| `)[a-z-]+(?=` +\|)/gm)?.sort()).toEqual(EXCEPTIONS.map(({ id }) => id).sort());
});

test("null removes a default, and stays where there is none", () => {
  const merged = overDefaults({ a: null, b: { c: null, d: null }, e: [1] }, { a: 1, b: { c: 1, f: 1 }, e: [2, 3] });
  expect(merged).toEqual({ b: { d: null, f: 1 }, e: [1] });
});

test("a chart that no base describes gets specs for each of its fields, and every length of name", () => {
  const entry = { type: "object", required: ["on"], properties: { on: { type: "boolean" } } };
  const properties = { replicas: { type: "integer" }, users: { type: "object", additionalProperties: entry } };
  const chart: Chart = { kind: "Toy", prefix: "toy-", directory: "", defaults: {}, schema: { properties } };
  const trials = trialsOf(chart, 1);
  const specs = trials.map(({ spec }) => spec);
  for (const spec of [{ replicas: 0 }, { replicas: null }, { users: { entry: { on: true } } }, { typo: 1 }]) {
    expect(specs).toContainEqual(spec);
  }
  expect(Math.max(...trials.map(({ name }) => name.length))).toBe(49);
  expect(Math.max(...specs.map(({ replicas }) => Number(replicas) || 0))).toBeLessThan(100);
  expect(trialsOf(chart, 1)).toEqual(trials);
});
