import { Postgres, type PostgresProps } from "../../constructs";
import { newDeployment } from "../support/deployment";
import { succeed } from "../support/sandbox";
import { psql } from "../support/services";

/** A Postgres whose user `web` owns a table, and the ways to change it and to sign in to it. */
async function newShop(version: PostgresProps["version"]) {
  const deployment = await newDeployment();
  const { tenant } = deployment;
  const define = (users: string[], admin = users, readyTimeout: `${number}s` = "60s") =>
    deployment.synth(
      (stack) => {
        const databases = { shop: { roles: { admin } } };
        new Postgres(stack, "db", { version, users: Object.fromEntries(users.map((user) => [user, {}])), databases });
      },
      { readyTimeout },
    );
  await define(["web", "next"]).deploy();
  const passwords = (await tenant.secret("postgres-db-credentials"))!;
  const as = (user: string, sql: string, password = passwords[user]) =>
    psql(tenant, "db", { user, password, database: "shop" }, sql);
  await succeed(as("web", "CREATE SCHEMA sales; CREATE TABLE sales.orders AS SELECT 42 AS id"));
  return { tenant, define, as };
}

const SIGNED_OUT = { stderr: expect.stringContaining("password authentication failed") };

test("from v16, a green deploy ends the login that the chart would keep, also after a deploy that was cut short", async () => {
  const { tenant, define, as } = await newShop("v17");

  await tenant.setFaults("Postgres", "db", { slow: Infinity });
  const stopped = await define(["next"], ["next"], "2s").apply();
  expect(stopped).toMatchObject({ code: 1, text: expect.stringContaining('so "web" may still log in') });
  const { users } = (await tenant.get("Postgres", "db")).spec;
  expect(Object.keys(users).sort()).toEqual(["next", "web"]);
  await tenant.liftFaults("Postgres", "db");
  expect((await define(["web", "next"]).plan()).text).toContain('an unfinished deploy has locked "web" out');

  const deployment = define(["next"]);
  expect(await deployment.deploy()).toContain('Postgres/db: locking out "web"');
  // What a reader of the live spec saw in between is no password either.
  expect([await as("web", "SELECT"), await as("web", "SELECT", users.web.password)]).toMatchObject([
    SIGNED_OUT,
    SIGNED_OUT,
  ]);
  const sql = "SELECT id, pg_has_role('web', 'shop_admin', 'member') FROM sales.orders";
  expect(await succeed(as("next", sql))).toBe("42|f\n");
  expect((await tenant.get("Postgres", "db")).spec.users).toEqual({ next: {} });
  expect((await deployment.plan()).code).toBe(0);
});

test("up to v15, the plan refuses to remove an admin, and its steps end the login and keep the rows", async () => {
  const { define, as } = await newShop("v15");

  const { code, text } = await define(["next"]).plan();
  expect([code, text]).toEqual([1, expect.stringContaining("Then deploy it with no roles, and then remove it")]);
  await succeed(as("web", /`(BEGIN;.*?)`/.exec(text)![1]));
  await define(["web", "next"], ["next"]).deploy();
  await define(["next"]).deploy();

  expect(await as("web", "SELECT")).toMatchObject(SIGNED_OUT);
  const sql = "ALTER TABLE sales.orders ADD note text; SELECT id, to_regrole('web') FROM sales.orders";
  expect(await succeed(as("next", sql))).toBe("42|\n");
});
