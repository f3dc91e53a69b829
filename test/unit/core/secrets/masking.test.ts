import fc from "fast-check";
import { masker, secretsOf } from "../../../../core/secrets/masking";
import { sendableText } from "../../../support/awkward-text";
import { edit, live, STACK } from "../review/subjects";

const REASON = 'postgreses.apps.cozystack.io "db" is forbidden: not now';

test.each([
  [
    "a refused patch",
    `error when applying patch:\n{"spec":{"password":"unknown-to-us"}}\nto:\nResource: "apps.cozystack.io/v1alpha1, Resource=postgreses"\nName: "db", Namespace: "tenant-acme"\nfor: "/tmp/12kubectl_manifest.yaml": error when patching "/tmp/12kubectl_manifest.yaml": ${REASON}`,
    REASON,
  ],
  [
    "a patch that cannot be made",
    `error when applying patch:\n\nto:\nName: "db"\nfor: "/tmp/1kubectl_manifest.yaml": error when creating patch with:\noriginal:\n{"password":"unknown-to-us"}\nmodified:\n{}\ncurrent:\n{}\nfor: "/tmp/1kubectl_manifest.yaml": ${REASON}`,
    REASON,
  ],
  ["a patch that is cut off", 'error when applying patch:\n{"password":"unknown-to-us', ""],
  [
    "an object that the API cannot decode",
    '"" is invalid: patch: Invalid value: "{\\"password\\":\\"unknown-to-us\\"}": strict decoding error',
    '"" is invalid: patch: Invalid value: strict decoding error',
  ],
])("of %s, only the reason is left", (_what, error, left) => {
  expect(masker([])(error)).toBe(left);
});

test("a secret is masked however it is quoted, also where it contains another", () => {
  const json = (text: string) => JSON.stringify(text).slice(1, -1);
  const goJson = (text: string) =>
    json(text)
      .replaceAll("<", "\\u003c")
      .replaceAll(">", "\\u003e")
      .replaceAll("&", "\\u0026")
      .replaceAll("\u2028", "\\u2028")
      .replaceAll("\u2029", "\\u2029");
  const spellings = [
    String,
    json,
    goJson,
    (text: string) => json(goJson(text)),
    (text: string) => Buffer.from(text).toString("base64"),
  ];
  fc.assert(
    fc.property(sendableText, fc.constantFrom(...spellings), (text, spell) => {
      const secret = `marker${text}end`;
      expect(masker(["marker", secret])(`§ ${spell(secret)} §`)).toBe("§ (secret) §");
    }),
    { seed: 14, numRuns: 300 },
  );
});

test("a short secret is masked as a word, and an empty one not at all", () => {
  expect(masker(["e.t", "secret", "", " "])('the secret "e.t" is in the.text, eat')).toBe(
    'the (secret) "(secret)" is in the.text, eat',
  );
});

test("names stay, although a Secret holds a word of theirs", () => {
  const mask = masker(["shopfront", "shopfront-pw", "Zq/x7k9mm"], ["shopfront-migrate"]);
  expect(
    mask('Job/shopfront/shopfront-once: jobs.batch "shopfront-migrate" refuses shopfront-pw, shopfront and Zq/x7k9mm'),
  ).toBe('Job/shopfront/shopfront-once: jobs.batch "shopfront-migrate" refuses (secret), (secret) and (secret)');
});

test("a line of a secret with several is masked by itself", () => {
  expect(masker(["-----BEGIN KEY-----\r\nMIIEvQIBADAN\r\n"])("cannot parse MIIEvQIBADAN")).toBe(
    "cannot parse (secret)",
  );
});

test("the secrets of an object are those of the state, the code and the dashboard", () => {
  const spec = (password: string) => ({ size: "10Gi", users: { app: { password } } });
  const subject = edit("Postgres", spec("deployed"), spec("desired"));
  const secrets = secretsOf([{ ...subject, live: live(subject.before, spec("by-hand")) }], STACK.platform, []);
  expect(secrets).toEqual(["deployed", "desired", "by-hand"]);
});
