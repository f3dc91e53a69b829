import { FORMER_SECRETS_ANNOTATION } from "../../../../core/contract/annotations";
import { formerSecretsFinder, rememberSecrets } from "../../../../core/secrets/former-secrets";

const objectWith = (annotation?: string): any => ({
  metadata: { name: "db", annotations: { [FORMER_SECRETS_ANNOTATION]: annotation } },
});

test("a secret that has left an object is found in a message, however it is quoted, and is not stored", () => {
  const first = rememberSecrets(objectWith(), ['fi"rst-pw', "staying"], ["second-pw", "staying"], "tenant-acme");
  const second = rememberSecrets(objectWith(first), ["second-pw"], [], "tenant-acme");
  expect(second).toMatch(/^(\d+:[0-9a-f]{6} ?)+$/);
  const find = formerSecretsFinder([objectWith(second)], "tenant-acme");
  expect(find('"fi\\"rst-pw" or xsecond-pwx, but not staying').sort()).toEqual(['fi\\"rst-pw', "second-pw"]);
});

test("nothing is written unless a secret leaves that is not remembered yet", () => {
  expect(rememberSecrets(objectWith(), ["same"], ["same"], "t")).toBeUndefined();
  expect(
    rememberSecrets(objectWith(rememberSecrets(objectWith(), ["old"], [], "t")), ["old"], [], "t"),
  ).toBeUndefined();
});
