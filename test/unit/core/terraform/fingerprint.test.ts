import { createHash } from "node:crypto";
import { providerSeesDrift } from "../../../../core/terraform/fingerprint";

const lineOf = (key: string, printed: string) => `spec.${key}=${createHash("sha256").update(printed).digest("hex")}`;

function seesDrift(spec: object, ...lines: string[]) {
  const body = { spec };
  return providerSeesDrift({ body, fingerprint: lines.join("\n") } as any, { ...body, metadata: {} } as any);
}

test.each([
  [0.5, "0.5"],
  [0.0001, "0.0001"],
  [0.00001, "1e-05"],
  [-1234567.5, "-1.2345675e+06"],
  [604800000, "604800000"],
  ["\ufeffa\u0085\n", "\ufeffa"],
  [" ", ""],
])("%j is hashed as Go prints and trims it", (value, printed) => {
  expect([seesDrift({ a: value }, lineOf("a", printed)), seesDrift({ a: value }, lineOf("a", "other"))]).toEqual([
    false,
    true,
  ]);
});

test("keys are in the order of their bytes", () => {
  expect(seesDrift({ "😀": "a", "\uff5e": "b" }, lineOf("\uff5e", "b"), lineOf("😀", "a"))).toBe(false);
});
