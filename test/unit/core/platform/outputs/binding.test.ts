import fc from "fast-check";
import type { Login } from "../../../../../core/platform/outputs/binding";
import { bindingValues } from "../../../../../core/platform/outputs/binding-values";
import { findKind } from "../../../../../core/platform/catalogue";
import { connectionUri } from "../../../../../core/platform/outputs/connection-uri";
import { instanceOf } from "../../../../../core/platform/outputs/outputs";

function valuesOf(kindName: string, spec: object, login: Login, stored?: Record<string, string>) {
  const kind = findKind(kindName)!;
  return bindingValues(kind, instanceOf(kind, "x", { ...spec }, "1.6"), "t", login, stored);
}

const api = { users: { api: {} } };
const own = { users: { api: { password: "p w" } } };
const at = (service: string) => `${service}.t.svc.cozy.local`;

test.each<[string, object, Login, Record<string, string> | undefined, string]>([
  [
    "Postgres",
    api,
    { user: "api", database: "a/b" },
    { api: "p@" },
    `postgresql://api:p%40@${at("postgres-x-rw")}:5432/a%2Fb`,
  ],
  [
    "MariaDB",
    { ...api, replicas: 1 },
    { user: "api" },
    { api: "p", root: "r" },
    `mysql://api:p@${at("mariadb-x")}:3306`,
  ],
  ["Redis", {}, {}, { password: "p" }, `redis://:p@${at("rfrm-redis-x")}:6379`],
  ["Redis", { authEnabled: false }, {}, undefined, `redis://${at("rfrm-redis-x")}:6379`],
  ["NATS", {}, {}, undefined, `nats://${at("nats-x")}:4222`],
  ["RabbitMQ", {}, {}, { username: "u", password: "p" }, `amqp://u:p@${at("rabbitmq-x")}:5672`],
  ["OpenSearch", own, { user: "api" }, undefined, `https://api:p%20w@${at("opensearch-x")}:9200`],
  [
    "MongoDB",
    own,
    { user: "api" },
    undefined,
    `mongodb://api:p%20w@${at("mongodb-x-rs0")}:27017/?authSource=admin&replicaSet=rs0`,
  ],
  [
    "MongoDB",
    { ...own, sharding: true },
    { user: "api", database: "d" },
    undefined,
    `mongodb://api:p%20w@${at("mongodb-x-mongos")}:27017/d?authSource=admin`,
  ],
])("the URI of a %s with %j", (kind, spec, login, stored, uri) => {
  expect(valuesOf(kind, spec, login, stored)?.uri).toBe(uri);
});

test("a Bucket's binding has the user's keys and nothing else", () => {
  const keys = { endpoint: "e", bucketName: "b", accessKey: "a", secretKey: "s" };
  expect(valuesOf("Bucket", api, { user: "api" }, { ...keys, other: "x" })).toEqual(keys);
});

test("a Secret that is missing or has an empty value gives no binding", () => {
  expect(valuesOf("Postgres", api, { user: "api" })).toBeUndefined();
  expect(valuesOf("Postgres", api, { user: "api" }, { other: "p" })).toBeUndefined();
  expect(valuesOf("Redis", {}, {}, { password: "" })).toBeUndefined();
  expect(valuesOf("Qdrant", {}, {}, { "api-key": "" })).toBeUndefined();
});

test("a URL parser reads back any user, password and database", () => {
  const text = fc.string({
    unit: fc.oneof(fc.constantFrom(..."@:/?#%+& '"), fc.string({ unit: "grapheme", maxLength: 1 })),
    minLength: 1,
  });
  const filled = text.filter((value) => !/^\.{0,2}$/.test(value));
  const property = fc.property(filled, filled, filled, (user, password, database) => {
    const url = new URL(connectionUri({ scheme: "db", endpoint: { host: "h", port: 1 }, user, password, database }));
    const read = [url.username, url.password, url.pathname.slice(1)].map(decodeURIComponent);
    expect([url.host, ...read]).toEqual(["h:1", user, password, database]);
  });
  fc.assert(property, { seed: 17, numRuns: 300 });
});
