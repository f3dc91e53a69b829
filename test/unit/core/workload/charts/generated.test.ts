import { X509Certificate } from "node:crypto";
import { rootCertificates } from "node:tls";
import fc from "fast-check";
import { liveValueAt, placeName } from "../../../../../core/contract/generated-places";
import { carriedOver, type Generated, type Kept, samplesNeeded } from "../../../../../core/workload/charts/generated";
import { renewedParts } from "../../../../../core/workload/charts/generated-certificates";

function place(name: string, samples: unknown[], earlier?: Kept, traits: Partial<Generated> = {}): Generated {
  return { name, samples, earlier, isBase64: false, isDerived: false, ...traits };
}

/** Three renderings of a template, whose passwords start with `prefix`. */
const rendered = (template: (password: string) => string, prefix: string) =>
  ["Aa1Aa1Aa1", "Bb2Bb2Bb2", "Cc3Cc3Cc3"].map((text) => template(prefix + text));

const valuesOf = (...places: Generated[]) => Object.values(carriedOver(places, 0)).map(({ value }) => value);

test.each<[string, (password: string) => string, (password: string) => string]>([
  ["alone", (p) => p, (p) => p],
  ["in a URL whose host changes", (p) => `redis://app:${p}@old:1/0`, (p) => `redis://app:${p}@new:2/0`],
  ["in a file that gains lines", (p) => `a: 1\nkey: "${p}"\n`, (p) => `old_key: "x"\nkey: "${p}"\nb: 2\n`],
  ["on a line of its own", (p) => `a\n[key]\n${p}\n`, (p) => `b\nc\n[key]\n${p}\n`],
  ["twice on a line", (p) => `{"a":"${p}","port":1,"b":"x${p}"}`, (p) => `{"a":"${p}","port":1,"b":"x${p}","c":1}`],
])("a password %s is kept, from the state or from the cluster", (_title, before, after) => {
  const { a: stored } = carriedOver([place("a", rendered(before, "old"))], 0);
  for (const earlier of [stored, { value: stored.value }]) {
    expect(valuesOf(place("a", rendered(after, "new"), earlier))).toEqual([after("oldAa1Aa1Aa1")]);
  }
});

test("a password is kept when the text before it changes", () => {
  const { a } = carriedOver(
    [
      place(
        "a",
        rendered((p) => `redis://app:${p}@db`, "old"),
      ),
    ],
    0,
  );
  expect(
    valuesOf(
      place(
        "a",
        rendered((p) => `redis://other:${p}@db`, "new"),
        a,
      ),
    ),
  ).toEqual(["redis://other:oldAa1Aa1Aa1@db"]);
});

test("any generated text survives a change of the file around it", () => {
  const ascii = fc.array(fc.noBias(fc.integer({ min: 33, max: 126 })), { minLength: 20, maxLength: 20 });
  const passwords = fc.array(
    ascii.map((codes) => String.fromCharCode(...codes)),
    { minLength: 12, maxLength: 12 },
  );
  const file = (level: string) => (password: string) => `level = ${level}\npassword = "${password}"\nkey=${password}\n`;
  const property = fc.property(passwords, (all) => {
    const [old, fresh] = [all.slice(0, 6), all.slice(6)];
    expect(samplesNeeded([place("b", old.slice(0, 3))])).toBe(6);
    const { a, b } = carriedOver([place("a", old.map(file("info"))), place("b", old)], 0);
    expect(valuesOf(place("a", fresh.map(file("debug")), a), place("b", fresh, b))).toEqual([
      file("debug")(old[0]),
      old[0],
    ]);
  });
  fc.assert(property, { seed: 1, numRuns: 500, endOnFailure: true });
});

test("a new place gets the deployed password, and a checksum is made anew", () => {
  const fresh = rendered((p) => p, "new");
  expect(
    valuesOf(
      place("secret", fresh.map(btoa), { value: btoa("p@ss word") }, { isBase64: true }),
      place(
        "url",
        fresh.map((p) => `amqp://app:${p}@bus`),
      ),
      place("checksum", ["aaaa", "bbbb", "cccc"], { value: "dddd" }, { isDerived: true }),
      place("number", [1, 2, 3], { value: 7 }),
    ),
  ).toEqual([btoa("p@ss word"), "amqp://app:p@ss word@bus", "aaaa", 7]);
});

test("a checksum stays while all else that it is made from does", () => {
  const checksum = (basis: string) =>
    place("checksum", ["aaaa", "bbbb", "cccc"], { value: "dddd", basis: "same" }, { isDerived: true, basis });
  expect(["same", "other", ""].flatMap((basis) => valuesOf(checksum(basis)))).toEqual(["dddd", "aaaa", "aaaa"]);

  const [old, ...fresh] = ["a", "b", "c"].map((letter) => `admin:$2a$10$${letter.repeat(53)}`);
  expect(valuesOf(checksum("same"), place("hash", fresh, { value: old }))).toEqual(["aaaa", fresh[0]]);
});

test("a hash follows the values, unless it may be that of a generated password", () => {
  const [old, ...fresh] = ["a", "b", "c"].map((letter) => `admin:$2a$10$${letter.repeat(53)}`);
  const hash = place("hash", fresh, { value: old });
  expect(valuesOf(hash)).toEqual([fresh[0]]);
  expect(valuesOf(hash, place("password", ["b", "c"], { value: "a" }))).toEqual([old, "a"]);
});

test("certificates are made anew together, when one is old, has other names or is new", () => {
  const [first, second] = rootCertificates;
  const { validFrom, validTo } = new X509Certificate(first);
  const at = (age: number) => Date.parse(validFrom) * (1 - age) + Date.parse(validTo) * age;
  const [kept, password] = [
    { fresh: first, kept: first },
    { fresh: "new", kept: "old" },
  ];
  expect([...renewedParts([kept, password], at(0.7))]).toEqual([]);
  expect([...renewedParts([kept, password], at(0.9))]).toEqual([first]);
  expect([...renewedParts([kept, { fresh: second, kept: first }], at(0))]).toEqual([first, second]);
  expect([...renewedParts([kept, { fresh: second }], at(0))]).toEqual([first, second]);
});

test("a place is found by the names of the items on its way", () => {
  const env = (...names: string[]) => ({ env: names.map((name) => ({ name, value: name.toLowerCase() })) });
  expect(placeName({ "Pod/a": env("NEW", "KEY") }, ["Pod/a", "env", 1, "value"], [])).toBe("env.KEY.value of Pod/a");
  expect(liveValueAt(env("KEY"), env("NEW", "KEY"), ["env", 1, "value"])).toBe("key");
  expect(liveValueAt({ data: { a: btoa("text") } }, {}, ["stringData", "a"])).toBe("text");
});
