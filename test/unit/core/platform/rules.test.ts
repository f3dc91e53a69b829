import fc from "fast-check";
import { findKind, KINDS } from "../../../../core/platform/catalogue";
import { hasChart } from "../../../../core/platform/groups";
import { checkManifest } from "../../../../core/platform/check/manifest";
import { checkSpec } from "../../../../core/platform/check/spec";
import { WARNINGS } from "../../../../core/platform/kinds/common/warnings";
import { PLATFORMS, RELEASES } from "../../../../core/platform/releases";
import { fieldAt, fieldOf, forEachField } from "../../../../core/platform/schema/field";
import { effectiveSpec, Unknown } from "../../../../core/platform/spec";
import { formatPath, isFields, mapValues, withValueAt } from "../../../../core/basics/values";
import { examplesOn } from "../../../support/examples";
import { casesOf } from "./rule-cases/case";
import { CHART_CASES } from "./rule-cases/charts";
import { COMPUTE_CASES } from "./rule-cases/compute";
import { DATABASE_CASES } from "./rule-cases/databases";
import { NETWORK_CASES } from "./rule-cases/network";
import { SERVICE_CASES } from "./rule-cases/services";
import { readShared, testWithShared } from "../../../support/shared-files";

const CASES = [...DATABASE_CASES, ...COMPUTE_CASES, ...SERVICE_CASES, ...CHART_CASES, ...NETWORK_CASES];

const errorsIn = (manifest, platform) =>
  checkManifest(manifest, platform).filter(({ severity }) => severity === "error");

test.each(CASES)("$title", ({ manifest, platform, found }) => {
  const brief = (problem) => formatPath(problem.path).replace(/^spec\./, "") + (problem.id ? ` (${problem.id})` : "");
  expect(checkManifest(manifest, platform).map(brief).sort()).toEqual(found.toSorted());
});

test("every warning has a case", () => {
  const ids = CASES.flatMap(({ found }) => found.flatMap((line) => /\((.*)\)$/.exec(line)?.[1] ?? []));
  expect([...new Set(ids)].sort()).toEqual(Object.keys(WARNINGS).sort());
});

test("every message ends in a remedy", () => {
  const messages = CASES.flatMap(({ manifest, platform }) => checkManifest(manifest, platform)).map(
    ({ message }) => message,
  );
  expect(messages.filter((message) => !/; \S/.test(message))).toEqual([]);
});

test.each([
  ["Kubernetes", "nodeGroups: {md0: {ephemeralStorage: 20Gi}}"],
  ["VMInstance", "running: true"],
  ["VirtualPrivateCloud", "subnets: {a: {}}"],
  ["MongoDB", "users: {api: {db: shop}}"],
  ["MongoDB", "users: {api: {roles: []}}"],
  ["Tenant", "isolated: true"],
])("the old form of %s {%s} points to convert", (kind, spec) => {
  const [{ manifest }] = casesOf(kind, "", [[spec, ""]]);
  expect(errorsIn(manifest, "1.6").map(({ message }) => message)).toContainEqual(
    expect.stringContaining("cdktf-devspace convert"),
  );
});

test.each([
  ["Postgres", `users: {api: {password: "hunter2'"}}`],
  ["MariaDB", "users: {api: {password: '*hunter2', maxUserConnections: 1}}"],
  ["MariaDB", "users: {api: hunter2}"],
  ["Redis", "password: hunter2"],
  ["VMDisk", "source: {http: {url: 'example.com/?token=hunter2'}}"],
  ["VMInstance", "sshKeys: [PRIVATE KEY hunter2]"],
  ["ClickHouse", "backup: {enabled: true, schedule: '@daily', s3AccessKey: '*hunter2'}"],
  ["Kubernetes", "oidc: {mode: System}, controlPlane: {apiServer: {extraArgs: [--oidc-x=hunter2]}}"],
])("a refused secret in %s {%s} is not shown", (kind, spec) => {
  const [{ manifest }] = casesOf(kind, "", [[spec, ""]]);
  const errors = errorsIn(manifest, "1.6");
  expect(errors).not.toEqual([]);
  expect(JSON.stringify(errors)).not.toContain("hunter2");
});

test.each(PLATFORMS)("nothing is found in the examples on %s", (platform) => {
  expect(examplesOn(platform).flatMap(({ manifest }) => checkManifest(manifest, platform))).toEqual([]);
});

describe("a value in any place", () => {
  const places = examplesOn("1.6").flatMap(({ kind, name, spec }) => {
    const [full, paths] = [effectiveSpec(kind, spec, "1.6"), [] as any[]];
    forEachField(fieldOf(kind.schema), full, (_field, _value, path) => path.length > 0 && paths.push(path));
    return paths.map((path) => ({
      path,
      check: (value) => checkSpec(kind, name, withValueAt(full, path, value) as any, "1.6"),
    }));
  });

  test.each([false, true])("passes if only Terraform knows it (secret: %s)", (isSecret) => {
    const deferred = Object.assign(new Unknown(), { isSecret });
    expect(places.flatMap(({ check }) => check(deferred)).filter(({ severity }) => severity === "error")).toEqual([]);
  });

  test("never crashes the checks", () => {
    const property = fc.property(
      fc.constantFrom(...places),
      fc.jsonValue({ maxDepth: 2 }),
      ({ check }, value) => void check(value),
    );
    expect(() => fc.assert(property, { seed: 4, numRuns: 300 })).not.toThrow();
  });
});

test("every kind's longest name is within the API's", () => {
  const tooLong = KINDS.filter(({ prefix, nameLimits = [] }) =>
    nameLimits.some(({ longest }) => prefix.length + longest >= 53),
  );
  expect(tooLong).toEqual([]);
});

testWithShared("cases/validate.json")("the reference cases get their verdicts", () => {
  const cases = readShared("cases/validate.json");
  const wrong = cases.filter(({ manifest, release, verdict, path }) => {
    const paths = errorsIn(manifest, release).map((error) => formatPath(error.path));
    return verdict === "accept" ? paths.length > 0 : !paths.includes(path);
  });
  expect(cases.length).toBeGreaterThan(80);
  expect(wrong.map(({ id }) => id)).toEqual([]);
});

testWithShared("cases/charts.json")("the cases that were taken from the charts get their verdicts", () => {
  const cases = readShared("cases/charts.json");
  const wrong = cases.filter(({ manifest, release, verdict, path }) => {
    const problems = checkManifest(manifest, release);
    const here = problems.filter((problem) => formatPath(problem.path) === path).map(({ severity }) => severity);
    if (verdict === "reject") return !here.includes("error");
    return errorsIn(manifest, release).length > 0 || (verdict === "warn" && !here.includes("warning"));
  });
  expect(cases.length).toBeGreaterThanOrEqual(20);
  expect(wrong.map(({ id }) => id)).toEqual([]);
});

test("a field that takes null is declared, and then has its default", () => {
  const fields = KINDS.flatMap((kind) => (kind.takesNull ?? []).map((dotted) => ({ kind, path: dotted.split(".") })));
  expect(fields.length).toBeGreaterThan(50);
  for (const { kind, path } of fields) {
    expect(fieldAt(fieldOf(kind.schema), path)?.optional).toBe(true);
    const spec = withValueAt({}, path, null) as any;
    expect(effectiveSpec(kind, spec, "1.6")).toEqual(effectiveSpec(kind, {}, "1.6"));
    expect(checkSpec(kind, "demo", spec, "1.6")).toEqual(checkSpec(kind, "demo", {}, "1.6"));
  }
});

test("a tenant's name must fit the namespace that it is declared in", () => {
  const check = (length, namespace) => checkSpec(findKind("Tenant")!, "a".repeat(length), {}, "1.6", namespace).length;
  expect([28, 29].map((length) => check(length, "tenant-acme-europe-staging"))).toEqual([0, 1]);
});

/** Fills in a schema's defaults, as the API does on every read. */
function asRead(schema, written) {
  const value = written === undefined ? schema?.default : written;
  if (Array.isArray(value)) return value.map((item) => asRead(schema?.items, item));
  if (!isFields(value)) return value;
  const keys = { ...mapValues(schema?.properties ?? {}, () => undefined), ...value };
  const filled = mapValues(keys, (child, key) =>
    asRead(schema?.properties?.[key] ?? schema?.additionalProperties, child),
  );
  return JSON.parse(JSON.stringify(filled));
}

testWithShared("schemas").each(RELEASES)(
  "whatever is valid on %s is still valid when read back with its defaults",
  (release) => {
    const written = [...examplesOn(release), ...CASES.filter(({ platform }) => platform === release)]
      .map(({ manifest }) => manifest as any)
      .filter((manifest) => errorsIn(manifest, release).length === 0)
      .filter(({ kind }) => hasChart(kind) && !findKind(kind)!.isOptional);
    const refused = written.flatMap((manifest) => {
      const spec = asRead(readShared(`schemas/${release}/${findKind(manifest.kind)!.kind}.json`), manifest.spec);
      return errorsIn({ ...manifest, spec }, release);
    });
    expect(written.length).toBeGreaterThan(20);
    expect(refused).toEqual([]);
  },
);
