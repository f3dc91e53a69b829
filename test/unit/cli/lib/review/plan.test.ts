import { otherResources, plannedObjects } from "../../../../../cli/lib/review/subjects";
import { readStack } from "../../../../../client/app/synthesized";
import { Postgres } from "../../../../../constructs";
import { review } from "../../../../../core/review/review";
import { risksOf } from "../../../../support/review";
import { newApp, newStack } from "../../../../support/synth";

// State that came from hand-written HCL has real YAML in it, and addresses of its own.
const HAND_WRITTEN = `apiVersion: apps.cozystack.io/v1alpha1
kind: Postgres
metadata: { name: db, namespace: tenant-acme }
spec:
  external: no # YAML 1.1
  version: v17
  users:
    app:
      password: 0123456
`;

function reviewOf(...resource_changes: any[]) {
  const app = newApp();
  new Postgres(newStack({}, app), "db", { version: "v17", users: { app: {} } });
  app.synth();
  const stack = readStack(`${app.outdir}/stacks/test`)!;
  const planned = plannedObjects(stack, { resource_changes });
  return review(stack.description, planned.subjects, { resources: otherResources({ resource_changes }, planned) });
}

function manifest(name: string, actions: string[], yaml_body?: string, rest = {}) {
  const change = { actions, before: yaml_body && { yaml_body } };
  return { address: `kubectl_manifest.${name}`, mode: "managed", type: "kubectl_manifest", name, change, ...rest };
}

test("an object that is moved to its new address is an update", () => {
  const report = reviewOf(
    manifest("postgres_db", ["update"], HAND_WRITTEN, { previous_address: "kubectl_manifest.db" }),
  );
  expect(report.changes).toEqual([
    { object: "Postgres/db", action: "update", fields: [{ path: "spec.users.app.password", before: "(secret)" }] },
  ]);
  expect(report.resources).toEqual([{ address: "kubectl_manifest.postgres_db", action: "move" }]);
});

test("one whose old address is deleted would lose its data, and is refused", () => {
  const report = reviewOf(manifest("postgres_db", ["create"]), manifest("db", ["delete"], HAND_WRITTEN));
  expect(report.changes).toMatchObject([{ object: "Postgres/db", action: "replace" }]);
  expect(risksOf(report)).toEqual(["destroys Postgres/db"]);
  expect(report.refused).toBe(true);
});

test("a manifest that is no tenant object is listed as a resource", () => {
  const other = "{ apiVersion: v1, kind: ConfigMap, metadata: { name: db } }";
  const report = reviewOf(manifest("postgres_db", ["create"]), manifest("other", ["delete"], other));
  expect(report.resources).toEqual([{ address: "kubectl_manifest.other", action: "destroy" }]);
});
