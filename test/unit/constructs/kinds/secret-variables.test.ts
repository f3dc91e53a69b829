import { TerraformVariable } from "cdktf";
import * as library from "../../../../constructs";
import { Secret } from "../../../../constructs";
import { inRe2 } from "../../../../constructs/stack/secret-variables";
import { quoted } from "../../../../constructs/terraform/text";
import { IN_DOUBLE_QUOTES, ONE_LINE, PLAIN_YAML, PRINTABLE } from "../../../../core/platform/kinds/common/text";
import { withValueAt } from "../../../../core/basics/values";
import { errorsOf, newStack, synthesized } from "../../../support/synth";

const conditionsOn = (stack, variable) =>
  synthesized(stack).variable[variable].validation.map(({ condition }) => condition);
const enforced = (stack, variable, rules) =>
  rules.filter(({ forbidden }) =>
    conditionsOn(stack, variable).some((condition) => condition.includes(quoted(inRe2(forbidden)))),
  );

test.each([
  ["Postgres", "users.api.password", [{ forbidden: /'/ }, ONE_LINE, PRINTABLE]],
  ["MariaDB", "users.api.password", PLAIN_YAML],
  ["MariaDB", "backup.s3AccessKey", PLAIN_YAML],
  ["MariaDB", "backup.s3SecretKey", PLAIN_YAML],
  ["MariaDB", "backup.resticPassword", PLAIN_YAML],
  ["ClickHouse", "backup.resticPassword", PLAIN_YAML],
  ["RabbitMQ", "users.api.password", PLAIN_YAML],
  ["NATS", "users.api.password", IN_DOUBLE_QUOTES],
  ["VPN", "users.api.password", IN_DOUBLE_QUOTES],
  ["VMDisk", "source.http.url", PLAIN_YAML],
])("Terraform checks a variable in %s %s", (kind, path, rules) => {
  const stack = newStack({ platform: "1.6" });
  new library[kind](stack, "demo", withValueAt({}, path.split("."), Secret.variable("value")));
  expect(enforced(stack, "value", rules)).toEqual(rules);
});

describe("ClickHouse's S3 keys", () => {
  const schedule = "0 2 * * *";

  test.each([
    ["with a schedule", () => ({ schedule }), PLAIN_YAML],
    [
      "with a schedule that is a token",
      (stack) => ({ schedule: new TerraformVariable(stack, "schedule", {}).stringValue }),
      PLAIN_YAML,
    ],
    ["without a schedule", () => ({}), []],
    ["while backups are off", () => ({ schedule, enabled: false }), []],
  ])("%s", (_title, settings, expected) => {
    const stack = newStack({ platform: "1.6" });
    const keys = { s3AccessKey: Secret.variable("access"), s3SecretKey: Secret.variable("key") };
    const backup = { enabled: true, s3Bucket: "backups", resticPassword: Secret.variable("restic"), ...keys };
    new library.ClickHouse(stack, "logs", { backup: { ...backup, ...settings(stack) } });
    expect(errorsOf(stack)).toEqual([]);
    expect(enforced(stack, "access", PLAIN_YAML)).toEqual(expected);
    expect(enforced(stack, "key", PLAIN_YAML)).toEqual(expected);
  });
});
