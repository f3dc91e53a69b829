import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { accountsOf } from "../../../../cli/credentials/accounts";
import { asEnvironment, asText } from "../../../../cli/credentials/run";
import { findKind } from "../../../../core/platform/catalogue";
import { effectiveSpec } from "../../../../core/platform/spec";
import { AWKWARD_TEXT, sendableText } from "../../../support/awkward-text";
import { exceptOnWindows } from "../../../support/systems";

const primary = { host: "db.example", port: 1 };

function credentialsOf(kindName: string, secrets: Record<string, Record<string, string>>, spec = {}) {
  const kind = findKind(kindName)!;
  const found = Object.entries(secrets).map(([name, values]) => ({
    name,
    values,
    keyedByUser: kindName === "Postgres",
  }));
  const accounts = accountsOf(kind, effectiveSpec(kind, spec, "devspace"), primary, found);
  return {
    key: `${kindName}/my-it`,
    kind: kindName,
    name: "my-it",
    endpoints: kind.services ? { primary } : {},
    accounts,
    secrets: found,
  };
}

test("a connection string gives back any user, password and database", () => {
  const word = sendableText.filter((text) => !/^\.{0,2}$/.test(text));
  fc.assert(
    fc.property(word, word, word, (user, password, database) => {
      const spec = { databases: { [database]: { roles: { admin: [user] } } } };
      const [{ uri }] = credentialsOf("Postgres", { s: { [user]: password } }, spec).accounts[0].connections;
      const url = new URL(uri);
      expect([url.username, url.password, url.pathname.slice(1)].map(decodeURIComponent)).toEqual([
        user,
        password,
        database,
      ]);
      expect(uri).toMatch(/^[\w.~%:/@-]+$/);
    }),
    { seed: 6 },
  );
});

exceptOnWindows("a shell reads back any password, each under a name of its own", () => {
  const passwords = AWKWARD_TEXT.filter((text) => text !== "" && !text.includes("\0"));
  const values = Object.fromEntries(passwords.map((password, index) => [`a${"-".repeat(index + 1)}b`, password]));
  const lines = asEnvironment(credentialsOf("Postgres", { s: values }));
  const names = passwords.map((_, index) => `"$MY_IT_A_B_PASSWORD${index === 0 ? "" : `_${index + 1}`}"`);
  const script = `${lines}\nprintf '%s\\0' ${names.join(" ")}`;
  expect(execFileSync("sh", { input: script, encoding: "utf8" }).split("\0").slice(0, -1)).toEqual(passwords);
});

test.each([
  [
    "Redis",
    { s: { password: "pw" } },
    ["HOST='db.example'", "PORT='1'", "PASSWORD='pw'", "URI='redis://:pw@db.example:1'"],
  ],
  [
    "MongoDB",
    { s: { username: "admin", password: "pw" } },
    ["HOST='db.example'", "PORT='1'", "ADMIN_PASSWORD='pw'", "ADMIN_URI='mongodb://admin:pw@db.example:1'"],
  ],
  [
    "Bucket",
    { "bucket-my-it-cdn-credentials": { accessKey: "a" }, "bucket-my-it-web-credentials": { accessKey: "b" } },
    ["CDN_ACCESS_KEY='a'", "WEB_ACCESS_KEY='b'"],
  ],
])("a %s has its own variables", (kind, secrets, lines) => {
  expect(asEnvironment(credentialsOf(kind, secrets)).split("\n")).toEqual(lines.map((line) => `MY_IT_${line}`));
});

test("text cannot steer the terminal, and a certificate keeps its lines", () => {
  const text = asText(credentialsOf("Kafka", { s: { "ca.crt": "BEGIN\nEND", note: "\x1b[2J" } }));
  expect(text).toBe("host    db.example\nport    1\nca.crt\nBEGIN\nEND\nnote    \\u001b[2J");
});
