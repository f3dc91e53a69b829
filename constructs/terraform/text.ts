/** Text for an attribute in cdk.tf.json, where Terraform would read `${` and `%{` as the start of a template. */
export function literal(text: string): string {
  return text.replace(/([$%])\{/g, "$1$1{");
}

/** Text as a quoted string inside a Terraform expression. */
export function quoted(text: string): string {
  // Terraform has JSON's escapes except these two.
  const escapes: Record<string, string> = { "\\b": "\\u0008", "\\f": "\\u000c" };
  return literal(JSON.stringify(text).replace(/\\./g, (escape) => escapes[escape] ?? escape));
}

export function interpolated(expression: string): string {
  return `\${${expression}}`;
}

const RESERVED_VARIABLES = ["source", "version", "providers", "count", "for_each", "lifecycle", "depends_on", "locals"];

/** Hyphens are left out because a shell cannot export `TF_VAR_a-b`. */
export function isVariableName(name: unknown): name is string {
  return typeof name === "string" && /^[A-Za-z_]\w*$/.test(name) && !RESERVED_VARIABLES.includes(name);
}
