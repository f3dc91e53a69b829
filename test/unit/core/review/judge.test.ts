import { TerraformLocal, TerraformVariable } from "cdktf";
import fc from "fast-check";
import { Kafka, Postgres, Secret, TenantObject, type TenantStackProps } from "../../../../constructs";
import { withValueAt } from "../../../../core/basics/values";
import { revisionAnnotation } from "../../../../core/contract/annotations";
import { findKind, KINDS } from "../../../../core/platform/catalogue";
import { fieldOf, forEachField } from "../../../../core/platform/schema/field";
import { effectiveSpec } from "../../../../core/platform/spec";
import { judge } from "../../../../core/guard/judge";
import { proposalsIn } from "../../../../cli/lib/review/evidence";
import { refusalLines } from "../../../../core/guard/refusal";
import { review } from "../../../../core/review/review";
import { parseBodyJson } from "../../../../core/yaml/body-json";
import { HARMLESS_EDITS, IMPOSSIBLE_EDITS, LOSING_EDITS, SOURCE } from "../../../support/judged-edits";
import { newStack, synthesized } from "../../../support/synth";
import { live, STACK, version } from "./subjects";

const source = live(version(SOURCE.kind, SOURCE.spec), SOURCE.spec);

/** What the plan prints and the review reports, from what synth hands to the preflight. */
function outcomeOf(
  { kind, name, before, after, ignoreFields }: any,
  props: Partial<TenantStackProps> = {},
  alter: (object: any, more: any) => any = (object) => object,
) {
  const stack = newStack(props);
  stack.acknowledge("literal-secret");
  const object = new TenantObject(stack, name, { kind, spec: after });
  if (ignoreFields) object.resource.ignoreFields = ignoreFields;
  const config = synthesized(stack);
  const description = config["//"].devspace;
  const [key, deployed] = [`${kind}/${name}`, version(kind, before, { name })];
  const read = alter(live(deployed, effectiveSpec(findKind(kind)!, before, "devspace")), description.objects[0]);
  const evidence = {
    objects: description.objects,
    proposals: parseBodyJson(proposalsIn(config)!) as any,
    live: new Map([
      [key, read],
      ["Postgres/source", source],
    ]),
  };
  const subject = {
    key,
    action: "update" as const,
    before: deployed,
    after: version(kind, after, { name }),
    live: read,
  };
  return {
    plan: refusalLines(description, judge(description, evidence)).join("\n"),
    report: review(description, [subject], { evidence }),
  };
}

const classed = ({ report }, name: string) => report.risks.filter(({ risk }) => risk === name);

describe("an edit that loses data", () => {
  test.each(LOSING_EDITS)("$title is refused until allowDestroy has $key", (edit) => {
    const line = `allowDestroy: ["${edit.key}"]`;
    const refused = outcomeOf(edit);
    expect(refused.plan).toContain(line);
    expect(refused.plan).not.toContain("cannot carry it out");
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

  test("of what was set in the dashboard is refused only by a deploy that sends the list", () => {
    const topics = (config: object) => ({ topics: [{ name: "a", partitions: 1, replicas: 3, config }] });
    const edit = { kind: "Kafka", name: "x", before: topics({ "retention.ms": -1 }), after: topics({}) };
    const deployed = (object: any, { revision }) =>
      withValueAt(object, ["metadata", "annotations", revisionAnnotation(revision)], "");
    expect(outcomeOf(edit, {}, deployed).plan).toBe("");
    expect(outcomeOf(edit).plan).toContain("topics/a/retention.ms=604800000");
  });
});

describe("an edit that cannot be carried out", () => {
  test.each(IMPOSSIBLE_EDITS)("$title is refused, also without protection", (edit) => {
    const outcome = outcomeOf(edit, { protect: false });
    expect(outcome.plan).toContain(`\n  ${edit.kind}/${edit.name} ${edit.path}: `);
    expect(outcome.report).toMatchObject({ refused: true, allowDestroy: undefined });
    expect(classed(outcome, "ignored")).toMatchObject([{ path: edit.path, refused: true }]);
  });

  test("goes through in a field that the resource ignores", () => {
    const edit = { kind: "Postgres", name: "x", before: { size: "20Gi" }, after: { size: "10Gi" } };
    expect(outcomeOf({ ...edit, ignoreFields: ["spec.size"] }).plan).toBe("");
    expect(outcomeOf({ ...edit, ignoreFields: ["spec.s"] }).plan).toContain("volumes never shrink");
  });

  test("goes through on an object that has failed, so that the edit which broke it can be undone", () => {
    const edit = { kind: "Postgres", name: "x", before: { size: "900Gi" }, after: { size: "10Gi" } };
    const failed = (object: any) => ({ ...object, status: { conditions: [{ type: "Ready", status: "False" }] } });
    const outcome = outcomeOf(edit, {}, failed);
    expect(outcome.plan).toBe("");
    expect(outcome.report.risks).toMatchObject([{ risk: "ignored", path: "spec.size", refused: false }]);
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
      for (const { key } of classed(outcome, "destroys")) expect(outcome.plan).toContain(`\n  ${key}: `);
      destroying += Math.sign(classed(outcome, "destroys").length);
    }),
    { seed: 13, numRuns: 120 },
  );
  expect(destroying).toBeGreaterThan(10);
});

test("the plan's check is told of variables and of the tokens that data depends on, and of no secret", () => {
  const stack = newStack();
  stack.acknowledge("literal-secret");
  const size = new TerraformVariable(stack, "size", {}).stringValue;
  const local = (name: string) => new TerraformLocal(stack, name, "x").asString;
  new Postgres(stack, "db", { size, storageClass: local("class"), users: { a: { password: Secret.variable("pw") } } });
  const config = { "retention.ms": local("retention"), "segment.ms": local("segment"), token: "s3cr3t" };
  new Kafka(stack, "bus", { topics: [{ name: local("topic"), partitions: 1, replicas: 3, config }] });

  const told = proposalsIn(synthesized(stack));
  expect(told.match(/(var|local)\.\w+/g)).toEqual(["local.retention", "local.topic", "var.size"]);
  expect(told).not.toContain("s3cr3t");
});
