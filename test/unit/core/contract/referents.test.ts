import { outputKey, type Referent } from "../../../../core/contract/reference-hooks";
import { resolveReferents } from "../../../../core/contract/referents";

const object = (kind: string, name: string, spec = {}, metadata = {}) =>
  [
    `${kind}/${name}`,
    { apiVersion: "apps.cozystack.io/v1alpha1", kind, metadata: { name, ...metadata }, spec },
  ] as const;

const live = new Map([
  object("Kafka", "audit"),
  object("Kafka", "shared-events"),
  object("MariaDB", "db", { replicas: 1 }),
  object("Bucket", "files", { users: { web: {} } }),
  object("Redis", "old", {}, { deletionTimestamp: "2026-01-01T00:00:00Z" }),
]);

const resolve = (...referents: Referent[]) =>
  resolveReferents({ name: "shop", tenant: "tenant-acme", platform: "1.6" }, referents, live);

test("an output comes from the live spec", () => {
  const output = { type: "service", of: "primary" } as const;
  expect(resolve({ kind: "MariaDB", name: "db", outputs: [output] })).toEqual({
    [outputKey("MariaDB/db", output)]: "mariadb-db",
    refusal: "",
  });
});

test("everything that is missing is named at once", () => {
  const { refusal } = resolve(
    { kind: "Kafka", name: "events", outputs: [] },
    { kind: "Kafka", name: "events", outputs: [] },
    { kind: "NATS", name: "bus", outputs: [] },
    { kind: "Bucket", name: "files", outputs: [{ type: "userSecret", of: "api" }] },
    { kind: "Redis", name: "old", outputs: [] },
  );
  expect(refusal.split("\n  ").slice(1)).toEqual([
    "Kafka/events does not exist in tenant-acme; the nearest is Kafka/shared-events",
    expect.stringContaining("NATS/bus does not exist in tenant-acme, which has no NATS;"),
    expect.stringContaining('Bucket/files has no user "api";'),
    expect.stringContaining("Redis/old is being deleted;"),
  ]);
});
