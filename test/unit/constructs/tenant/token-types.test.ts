import { Fn, TerraformVariable } from "cdktf";
import { Postgres, Redis, Secret, TenantObject, type TenantStack } from "../../../../constructs";
import { errorsOf, newStack, synthesized } from "../../../support/synth";

const secret = Secret.variable("amount");

test.each<[string, string, (stack: TenantStack) => unknown]>([
  ["replicas", "a whole number", (stack) => new Redis(stack, "a", { replicas: secret })],
  ["external", "true or false", (stack) => new Redis(stack, "a", { external: secret })],
  [
    "quorum.minSyncReplicas",
    "a whole number",
    (stack) => new Postgres(stack, "a", { quorum: { minSyncReplicas: secret } }),
  ],
  ["replicas", "a whole number", (stack) => new Redis(stack, "a").override("replicas", secret)],
  [
    "replicas",
    "a whole number",
    (stack) => new TenantObject(stack, "a", { kind: "Redis", spec: { replicas: secret } }),
  ],
  ["replicas", "a whole number", (stack) => new Redis(stack, "a", { replicas: `1${secret}` as any })],
])("a Secret that is text is refused in %s, which takes %s", (field, type, define) => {
  const stack = newStack();
  define(stack);
  expect(errorsOf(stack)).toEqual([expect.stringMatching(`^\\[test/a\\] ${field}: .*the field takes ${type}; pass `)]);
});

test("a token that may give text is converted, and any other is left as it is", () => {
  const stack = newStack();
  const variable = (name: string, type?: string) => new TerraformVariable(stack, name, { type });
  new Redis(stack, "a", {
    replicas: variable("untyped").numberValue,
    external: variable("flag", "bool").booleanValue,
    authEnabled: Secret.fromToken(Fn.lower(variable("word", "string").stringValue)),
    size: secret,
  });
  const body = synthesized(stack).resource.kubectl_manifest.redis_a.yaml_body;
  expect(body).toContain('"replicas":${jsonencode(tonumber(var.untyped))}');
  expect(body).toContain('"external":${jsonencode(var.flag)}');
  expect(body).toContain('"authEnabled":${jsonencode(tobool("${lower(var.word)}"))}');
  expect(body).toContain('"size":${jsonencode(var.amount)}');
});
