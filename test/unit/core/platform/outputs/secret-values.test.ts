import { emptyValuesMessage, isUnfilled } from "../../../../../core/platform/outputs/secret-values";

test.each([
  ["password", "", true],
  ["password", "#hash-first", false],
  ["kubeconfig", "# awaiting a Job\n# to fill it\n", true],
  ["kubeconfig", "# filled\napiVersion: v1\n", false],
])("%s %j is unfilled: %s", (key, value, expected) => {
  expect(isUnfilled(key, value)).toBe(expected);
});

test.each([
  ["mongodb-docs-credentials", ["password", "uri"], /^"password" and "uri" are empty in .+ any change to its spec/],
  ["bucket-logs-app-credentials", ["secretKey"], /^"secretKey" is empty in .+ next change to its users/],
  ["kubernetes-main-oidc-kubeconfig", ["kubeconfig"], /once the cluster's control plane runs$/],
  ["qdrant-vectors-apikey", ["api-key"], /try again shortly$/],
])("the message for %s says what fills it", (name, keys, expected) => {
  expect(emptyValuesMessage(name, keys)).toMatch(expected);
});
