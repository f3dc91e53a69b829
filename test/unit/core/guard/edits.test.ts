import fc from "fast-check";
import type { TenantStackProps } from "../../../../constructs";
import { withValueAt } from "../../../../core/basics/values";
import { ownerMarks } from "../../../../core/contract/owner";
import { printRefusals } from "../../../../core/guard/printer";
import { judge } from "../../../../core/guard/rules";
import { advanceMemory, reachVerdict } from "../../../../core/guard/verdict";
import { findKind, KINDS } from "../../../../core/platform/catalogue";
import { fieldOf, forEachField } from "../../../../core/platform/schema/field";
import { effectiveSpec } from "../../../../core/platform/spec";
import { review } from "../../../../core/review/review";
import { DEPLOY, factsOf, type Situation, US } from "../../../support/facts";
import { HARMLESS_EDITS, IMPOSSIBLE_EDITS, LOSING_EDITS, SOURCE } from "../../../support/judged-edits";
import { live, STACK, version } from "../review/subjects";

const source = live(version(SOURCE.kind, SOURCE.spec, { name: "source" }), SOURCE.spec);

/** The facts of an edit to a deployed object, the refusal that the plan prints, and the review's report. */
function outcomeOf(
  { kind, name, before, after, ignoreFields }: any,
  props: Partial<TenantStackProps> = {},
  alter: (object: any) => any = (object) => object,
  more: Situation = {},
) {
  const key = `${kind}/${name}`;
  const deployed = version(kind, before, { name, metadata: { annotations: ownerMarks(US) } });
  const read = alter(live(deployed, effectiveSpec(findKind(kind)!, before, "devspace")));
  const facts = factsOf({ props, code: { [key]: after }, ignoreFields, live: [source, read], held: [key], ...more });
  const verdict = reachVerdict(facts);
  const versions = { before: deployed, after: version(kind, after, { name }), live: read };
  return {
    facts,
    plan: printRefusals(props.allowDestroy ?? [], verdict.findings),
    report: review(facts.code.stack, [{ key, action: "update", ...versions }], { verdict }),
  };
}

const classed = ({ report }, name: string) => report.risks.filter(({ risk }) => risk === name);

describe("an edit that loses data", () => {
  test.each(LOSING_EDITS)("$title is refused until allowDestroy has $key", (edit) => {
    const line = `allowDestroy: ["${edit.key}"]`;
    const refused = outcomeOf(edit);
    expect(refused.plan).toContain(line);
    expect(classed(refused, "blocked")).toEqual([]);
    expect(refused.report).toMatchObject({ refused: true, allowDestroy: line });

    for (const props of [{ allowDestroy: [edit.key] }, { protect: false }]) {
      const released = outcomeOf(edit, props);
      expect(released.plan).toBe("");
      expect(classed(released, "destroys")).toMatchObject([{ key: edit.key, refused: false }]);
    }
  });

  test("has a case here for every rule of every kind", () => {
    const untested = KINDS.flatMap((kind) => {
      const edits = LOSING_EDITS.filter((edit) => edit.kind === kind.kind);
      const specs = edits.map(({ before, after }) => [before, after].map((spec) => effectiveSpec(kind, spec, "1.6")));
      const contents = Object.keys(kind.contents ?? {}).filter(
        (field) => !edits.some(({ key }) => key.split("/")[2] === field),
      );
      const neighbours = (release: string) => (release === "postgres-source" ? SOURCE.spec : undefined);
      const rules = (kind.losses ?? []).filter(({ find }) =>
        specs.every(([a, b]) => find(a, b, neighbours).length === 0),
      );
      return [...contents, ...rules.map(({ field, form }) => `${field}/${form}`)].map((rule) => `${kind.kind} ${rule}`);
    });
    expect(untested).toEqual([]);
  });

  test("needs another key for another value", () => {
    const edit = { kind: "ClickHouse", name: "x", before: { replicas: 3 }, after: { replicas: 1 } };
    expect(outcomeOf(edit, { allowDestroy: ["ClickHouse/x/replicas/count=2"] }).plan).toContain("replicas/count=1");
  });

  test("shows between two revisions too, where nothing is refused", () => {
    const [before, after] = [version("ClickHouse", { replicas: 3 }), version("ClickHouse", {})];
    expect(review(STACK, [{ key: "ClickHouse/x", action: "update", before, after }]).risks).toMatchObject([
      { risk: "destroys", key: "ClickHouse/x/replicas/count=2", refused: false },
    ]);
  });

  test("of what was set in the dashboard is refused, whether or not the code has changed", () => {
    const topics = (config: object) => ({ topics: [{ name: "a", partitions: 1, replicas: 3, config }] });
    const edit = { kind: "Kafka", name: "x", before: topics({}), after: topics({}) };
    const edited = (object: any) => ({ ...object, spec: topics({ "retention.ms": -1 }) });
    expect(outcomeOf(edit).plan).toBe("");
    expect(outcomeOf(edit, {}, edited).plan).toContain("topics/a/retention.ms=604800000");
  });
});

describe("an edit that cannot be carried out", () => {
  test.each(IMPOSSIBLE_EDITS)("$title is refused, also without protection", (edit) => {
    const outcome = outcomeOf(edit, { protect: false });
    expect(outcome.plan).toContain(`\n  blocked  ${edit.kind}/${edit.name} ${edit.path}: `);
    expect(outcome.report).toMatchObject({ refused: true, allowDestroy: undefined });
    expect(classed(outcome, "blocked")).toMatchObject([{ path: edit.path, refused: true, code: "impossible-edit" }]);
    expect(classed(outcome, "ignored")).toEqual([]);
  });

  test("goes through in a field that the resource ignores", () => {
    const edit = { kind: "Postgres", name: "x", before: { size: "20Gi" }, after: { size: "10Gi" } };
    expect(outcomeOf({ ...edit, ignoreFields: ["spec.size"] }).plan).toBe("");
    expect(outcomeOf({ ...edit, ignoreFields: ["spec.s"] }).plan).toContain("volumes never shrink");
  });

  test("goes through on a failed object only as the exact undoing of the deploy that broke it", () => {
    const resize = (before: string, size: string) => ({
      kind: "Postgres",
      name: "x",
      before: { size: before },
      after: { size },
    });
    const withReady = (status: string) => (object: any) => ({
      ...object,
      status: { conditions: [{ type: "Ready", status }] },
    });
    const state = { memory: advanceMemory(outcomeOf(resize("10Gi", "900Gi"), {}, withReady("True")).facts, DEPLOY) };
    const planOf = (size: string, status: string, more: Situation) =>
      outcomeOf(resize("900Gi", size), {}, withReady(status), more).plan;
    expect(planOf("10Gi", "False", { state })).toBe("");
    expect(planOf("1Gi", "False", { state })).toContain("volumes never shrink");
    expect(planOf("10Gi", "True", { state })).toContain("volumes never shrink");
    expect(planOf("10Gi", "False", {})).toContain("volumes never shrink");
  });
});

test.each(HARMLESS_EDITS)("$title goes through", (edit) => {
  const outcome = outcomeOf(edit);
  expect(outcome.plan).toBe("");
  expect(classed(outcome, "destroys")).toEqual([]);
});

test("whatever the review calls destroys or refused after random edits, the plan refuses", () => {
  const VALUES = { integer: [1, 2, 5], boolean: [true, false], quantity: ["1Gi", "99Gi"], list: [[]], map: [{}] };
  const edits = fc.constantFrom(...LOSING_EDITS, ...IMPOSSIBLE_EDITS).chain((edit) => {
    const kind = findKind(edit.kind)!;
    const changes: [any, unknown][] = [];
    forEachField(fieldOf(kind.schema), effectiveSpec(kind, edit.before, "devspace"), (field, _value, path) => {
      const values = VALUES[field.type] ?? (field.type === "string" ? (field.choices?.slice(0, 3) ?? []) : []);
      if (!path.some((key) => typeof key === "number")) changes.push(...values.map((value) => [path, value]));
    });
    return fc.array(fc.constantFrom(...changes), { minLength: 1, maxLength: 6 }).map((chosen) => ({
      ...edit,
      after: chosen.reduce((spec, [path, value]) => withValueAt(spec, path, value), edit.before),
    }));
  });
  let destroying = 0;
  fc.assert(
    fc.property(edits, (edit) => {
      const outcome = outcomeOf(edit);
      expect(outcome.report.refused).toBe(outcome.plan !== "");
      for (const { key } of classed(outcome, "destroys")) expect(outcome.plan).toContain(JSON.stringify(key));
      destroying += Math.sign(classed(outcome, "destroys").length);
    }),
    { seed: 13, numRuns: 120 },
  );
  expect(destroying).toBeGreaterThan(10);
});

test("a kind that the cloud does not serve names the platforms that fit", () => {
  const tenant = { unserved: { kinds: ["VirtualMachine"], platforms: ["1.6" as const] } };
  const [finding] = judge(factsOf({ code: { "VirtualMachine/vm": {} }, tenant }));
  expect(finding).toMatchObject({ code: "unserved-kind", risk: "blocked", object: "VirtualMachine/vm" });
  expect(finding.remedies![0]).toContain('Give the stack platform: "1.6"');
});
