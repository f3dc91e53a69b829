import fs from "node:fs";
import path from "node:path";
import { z } from "zod";
import { defineKind } from "../../../../../core/platform/kind";
import { compareSchema } from "../../../../../core/platform/schema/compare";
import { withFacts } from "../../../../../core/platform/schema/facts";
import { bytes, flag, integer, list, map, object, section, text } from "../../../../../core/platform/schema/types";
import { withValueAt } from "../../../../../core/basics/values";
import { compareFolder } from "../../../../../scripts/compare-schemas";
import { scratchDirectory } from "../../../../support/synth";
import { sharedPath, testWithShared } from "../../../../support/shared-files";

const widget = defineKind({
  ...{ kind: "Widget", plural: "widgets", prefix: "widget-", rules: [], footprint: () => [] },
  schema: object({
    size: bytes().default("1Gi"),
    mode: z.enum(["a", "b"]).default("a"),
    later: withFacts(flag(false), { since: "1.6" }),
    backup: section({ enabled: flag(false) }),
    parts: list(object({ name: text(), count: withFacts(integer(0).default(1), { sent: "required" }) })),
    users: map(object({ note: text().optional() })),
  }),
});

const node = (properties, required: string[] = []) => ({ type: "object", properties, required });

const schema = node({
  size: { anyOf: [{ type: "integer" }, { type: "string" }], default: "1Gi" },
  mode: { type: "string", enum: ["b", "a"], default: "a" },
  backup: node({ enabled: { type: "boolean", default: false } }, ["enabled"]),
  parts: { type: "array", items: node({ name: { type: "string" }, count: { type: "integer" } }, ["name", "count"]) },
  users: { type: "object", additionalProperties: node({ note: { type: "string" } }) },
});

const differences = (candidate, platform: any = "1.5") =>
  compareSchema(widget, candidate, platform).map(({ path, aspect }) => `${path.join(".")} ${aspect}`);

test.each([
  ["color", { type: "string" }, ["color missing"]],
  ["mode", undefined, ["mode extra"]],
  ["users.additionalProperties.properties.admin", { type: "boolean" }, ["users.*.admin missing"]],
  ["size", { type: "string" }, ["size type"]],
  ["parts", { type: "object" }, ["parts type"]],
  ["backup", { type: "object", additionalProperties: { type: "string" } }, ["backup type"]],
  ["mode.enum", ["a", "c"], ["mode enum", "mode enum"]],
  ["mode.enum", undefined, ["mode enum"]],
  ["parts.items.required", ["name"], ["parts.*.count required"]],
  ["users.additionalProperties.required", ["note"], ["users.*.note required"]],
  ["size.default", "2Gi", ["size default"]],
  ["backup.properties.enabled.default", undefined, ["backup.enabled default"]],
  ["size", { "x-kubernetes-int-or-string": true, default: "1Gi" }, []],
  ["mode", {}, []],
  ["backup", { type: "object", "x-kubernetes-preserve-unknown-fields": true }, []],
])("a schema whose %s is %j differs in %j", (place, value, expected) => {
  expect(differences(withValueAt(schema, ["properties", ...place.split(".")], value))).toEqual(expected);
});

test("a field counts from the release that has it", () => {
  expect(differences(schema, "1.5")).toEqual([]);
  expect(differences(schema, "1.6")).toEqual(["later extra"]);
});

test("a difference names both sides", () => {
  const [{ message }] = compareSchema(widget, withValueAt(schema, ["properties", "size", "default"], "2Gi"), "1.5");
  expect(message).toBe('defaults to "2Gi" in the schema, and to "1Gi" in the model');
});

test("a folder is compared kind by kind", () => {
  const folder = scratchDirectory();
  expect(() => compareFolder(folder)).toThrow(/has no schemas/);
  fs.mkdirSync(path.join(folder, "1.6"));
  fs.writeFileSync(
    path.join(folder, "1.6/Bucket.json"),
    JSON.stringify(node({ locking: {}, storagePool: {}, users: {}, quota: {} })),
  );
  fs.writeFileSync(path.join(folder, "1.6/Redis.json"), "{");
  fs.writeFileSync(path.join(folder, "1.6/Widget.json"), "{}");
  expect(compareFolder(folder).flat()).toEqual(
    expect.arrayContaining([
      `${folder}/1.6/Bucket.json: spec.quota: is in the schema, but not in the model`,
      `${folder}/1.6/Kafka.json: the model has this kind, but the folder does not`,
      `${folder}/1.6/Widget.json: the model lacks Widget on 1.6`,
      expect.stringContaining("Redis.json: cannot be read as JSON"),
    ]),
  );
});

testWithShared("schemas")("the model agrees with the charts' schemas", () => {
  const results = compareFolder(sharedPath("schemas"));
  expect(results.length).toBeGreaterThanOrEqual(68);
  expect(results.flat()).toEqual([]);
});
