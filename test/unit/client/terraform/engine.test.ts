import { EngineError } from "../../../../client/terraform/engine";

const REFUSAL = "shop refers to something that is not there:\n  Kafka/bus does not exist in tenant-acme";

function failedPostcondition(value: string) {
  return [
    "Error: Resource postcondition failed",
    "",
    "  on cdk.tf.json line 108, in data.external.check.lifecycle.postcondition[0]:",
    ` 108:               "condition": "\${${value} == \\"\\"}",`,
    "    ├────────────────",
    `    │ ${value} is ${JSON.stringify(REFUSAL)}`,
    "",
    REFUSAL,
  ].join("\n");
}

test("a hook's refusal is shown once, without the generated condition", () => {
  expect(new EngineError("plan", failedPostcondition("self.result.refusal")).message).toBe(
    `\`terraform plan\` failed:\n${REFUSAL}`,
  );
});

test("a postcondition that the user wrote keeps its place in the code", () => {
  const output = failedPostcondition("self.status");
  expect(new EngineError("plan", output).message).toContain(output);
});

function failedProgram(name: string, message: string) {
  return [
    "Error: External Program Execution Failed",
    "",
    `  with data.external.${name},`,
    `  on cdk.tf.json line 196, in data.external.${name}:`,
    ' 196:         "program": [',
    "",
    "The data source received an unexpected error while attempting to execute the",
    "program.",
    "",
    "Program: /usr/bin/node",
    `Error Message: ${message}`,
    "",
    "State: exit status 1",
  ].join("\n");
}

test("a hook's error is shown alone, but a crash and a user's own program keep their place", () => {
  const [crash, own] = [failedProgram("devspace_owners", "Killed"), failedProgram("mine", "error: no")];
  const output = [crash, failedProgram("devspace_preflight", "error: the API\nis down"), own].join("\n\n");
  expect(new EngineError("plan", output).message).toBe(
    `\`terraform plan\` failed:\n${crash}\n\nthe API\nis down\n\n${own}`,
  );
});
