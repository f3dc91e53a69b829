import fc from "fast-check";
import { clientCommand, clientVariables, tunnelObstacle } from "../../../../../core/platform/access/clients";
import { chooseLogin } from "../../../../../core/platform/access/logins";
import { defaultLogin } from "../../../../../core/platform/access/machines";
import { findKind, KINDS } from "../../../../../core/platform/catalogue";
import { instanceOf } from "../../../../../core/platform/outputs/outputs";

function objectOf(kindName: string, spec: any = {}, name = "a") {
  const kind = findKind(kindName)!;
  return { kind, instance: instanceOf(kind, name, spec, "1.6") };
}

const wayTo = (object: ReturnType<typeof objectOf>, binding = {}, port = 4000, database?: string) => ({
  ...{ ...object, binding, database },
  endpoint: { host: "127.0.0.1", port },
});

describe("the login", () => {
  const db = objectOf("Postgres", {
    users: { web: {}, etl: {}, idle: {} },
    databases: { shop: { roles: { admin: ["web"], readonly: ["etl"] } }, logs: { roles: { admin: ["etl"] } } },
  });

  test.each([
    [{ user: "web" }, { user: "web", database: "shop" }],
    [{ database: "logs" }, { user: "etl", database: "logs" }],
    [{ user: "idle" }, { user: "idle" }],
  ])("%j leaves one answer", (flags, login) => expect(chooseLogin(db, flags, [db])).toEqual(login));

  test.each([
    [{}, "Postgres/a needs --user; use web, etl or idle"],
    [{ database: "shop" }, "needs --user; use web or etl"],
    [{ user: "etl" }, "needs --database; use shop or logs"],
    [{ user: "wbe" }, '--user: "wbe" is not a user of Postgres/a; did you mean "web"?'],
    [{ user: "web", database: "logs" }, '--database: "web" has no role in "logs"'],
  ])("%j is refused", (flags, message) => expect(() => chooseLogin(db, flags, [db])).toThrow(message));

  test("a flag is for the services that declare its value, and is never dropped", () => {
    const [cache, queue] = [objectOf("Redis"), objectOf("RabbitMQ", { users: { worker: {} } })];
    const all = [cache, queue, db];
    expect(all.map((one) => chooseLogin(one, { user: "web" }, all).user)).toEqual([undefined, "worker", "web"]);
    expect(() => chooseLogin(cache, { user: "web" }, [cache])).toThrow("a Redis has no users");
    expect(() => chooseLogin(objectOf("Postgres"), {}, [])).toThrow("Postgres/a has no users");
  });
});

test("a URL gives back any user, password and database, and no client gets the password as an argument", () => {
  const text = fc.string({ unit: "grapheme", minLength: 1 }).filter((value) => !/^\.+$/.test(value));
  const property = fc.property(text, text, text, (user, secret, database) => {
    const password = `secret${secret}`;
    const url = new URL(
      clientVariables([wayTo(objectOf("Postgres"), { user, password }, 4000, database)]).DATABASE_URL!,
    );
    expect([url.username, url.password, url.pathname.slice(1)].map(decodeURIComponent)).toEqual([
      user,
      password,
      database,
    ]);
  });
  fc.assert(property, { seed: 25 });
  const commands = KINDS.flatMap(({ kind }) =>
    clientCommand(wayTo(objectOf(kind), { user: "web", password: "hunter2" })),
  );
  expect(commands).toContain("--user=web");
  expect(commands.join(" ")).not.toContain("hunter2");
});

test("the first of two services has the usual variables, and each has its own", () => {
  const ways = ["app-db", "old"].map((name, index) => wayTo(objectOf("Postgres", {}, name), {}, 4000 + index));
  expect(clientVariables(ways)).toMatchObject({
    ...{ PGPORT: "4000", DATABASE_URL: "postgresql://127.0.0.1:4000" },
    ...{ POSTGRES_APP_DB_URL: "postgresql://127.0.0.1:4000", POSTGRES_OLD_URL: "postgresql://127.0.0.1:4001" },
  });
});

test("Qdrant's URL follows its TLS", () => {
  const urlOf = (spec: object) => clientVariables([wayTo(objectOf("Qdrant", spec))]).QDRANT_URL;
  expect([urlOf({}), urlOf({ external: true })]).toEqual(["http://127.0.0.1:4000", "https://127.0.0.1:4000"]);
});

test.each([
  ["Kafka", {}, expect.stringContaining("each broker")],
  ["MongoDB", {}, expect.stringContaining("primary")],
  ["MongoDB", { sharding: true }, undefined],
  ["Bucket", {}, expect.stringContaining("public address")],
  ["VMDisk", {}, expect.stringContaining("Postgres")],
])("what keeps a tunnel from %s %j", (kind, spec, obstacle) => {
  expect(tunnelObstacle(findKind(kind)!, spec)).toEqual(obstacle);
});

test("a machine's login is that of its system", () => {
  const specs = [
    { instanceProfile: "centos.stream9" },
    { instanceProfile: "ubuntu", systemDisk: { image: "fedora" } },
    {},
  ];
  expect(specs.map(defaultLogin)).toEqual(["cloud-user", "fedora", "ubuntu"]);
});
