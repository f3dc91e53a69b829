import { isEmpty, typedVariablesOf } from "../../../../core/terraform/plan-json";

test("a plan has variables from the environment as text, and a review gives them their types", () => {
  const given = { count: "3", open: "true", shut: "false", name: "4", port: 80, untyped: "5" };
  const variables = Object.fromEntries(Object.entries(given).map(([name, value]) => [name, { value }]));
  const types = { count: "number", open: "bool", shut: "bool", name: "string", port: "string" };
  const variable = Object.fromEntries(Object.entries(types).map(([name, type]) => [name, { type }]));
  expect(typedVariablesOf({ variables }, { variable })).toEqual({
    ...{ count: 3, open: true, shut: false },
    ...{ name: "4", port: "80", untyped: "5" },
  });
});

test("an ephemeral resource of OpenTofu is no change", () => {
  const planWith = (mode: string, action: string): any => ({
    resource_changes: [{ mode, change: { actions: [action] } }],
  });
  expect([isEmpty(planWith("ephemeral", "open")), isEmpty(planWith("managed", "create"))]).toEqual([true, false]);
});
