import { findKind } from "../../../../core/platform/catalogue";
import { type Platform, PLATFORMS, RELEASES } from "../../../../core/platform/releases";
import { effectiveSpec } from "../../../../core/platform/spec";
import { review } from "../../../../core/review/review";
import { examplesOn } from "../../../support/examples";
import { live, STACK, version } from "./subjects";

/** The review of an unchanged manifest whose object is read with the spec `read`. */
function reviewOf(kind: string, spec: object, read: object, platform: Platform = "devspace") {
  const sent = version(kind, spec);
  return review({ ...STACK, platform }, [{ key: `${kind}/x`, before: sent, after: sent, live: live(sent, read) }]);
}

const filled = (kind: string, spec: any, release: Platform = "1.4") =>
  effectiveSpec({ ...findKind(kind)!, merged: undefined }, spec, release);

const driftOf = (...args: Parameters<typeof reviewOf>) =>
  reviewOf(...args).drift.flatMap(({ fields }) => fields.map(({ path }) => path));

describe.each(PLATFORMS)("a stack for %s", (platform) => {
  test.each(RELEASES)("sees no change in the defaults of a cloud that runs %s", (release) => {
    for (const { kind, spec } of examplesOn(platform)) {
      const report = reviewOf(kind.kind, spec, filled(kind.kind, spec, release), platform);
      expect([kind.kind, report.drift, report.changes, report.risks]).toEqual([kind.kind, [], [], []]);
    }
  });
});

test("a null that is read as its default is no drift, and one that is read as anything else is", () => {
  const nulls = { replicas: null, backup: null, users: { a: null }, databases: null };
  const read = filled("Postgres", { users: { a: {} } });
  expect(reviewOf("Postgres", nulls, read)).toMatchObject({ hasChanges: false, drift: [] });
  const edited = filled("Postgres", { replicas: 5, backup: { enabled: true }, users: { a: {} }, databases: { b: {} } });
  expect(driftOf("Postgres", nulls, edited)).toEqual(["spec.backup", "spec.databases", "spec.replicas"]);

  const withoutMd0 = { nodeGroups: { md0: null, web: {} } };
  expect(driftOf("Kubernetes", withoutMd0, filled("Kubernetes", { nodeGroups: { md0: {}, web: {} } }))).toEqual([]);
});

test("another release's default is drift in a field that the code sets", () => {
  const read = filled("FoundationDB", { imageType: "split" });
  expect(driftOf("FoundationDB", { imageType: "unified" }, read)).toEqual(["spec.imageType"]);
});
