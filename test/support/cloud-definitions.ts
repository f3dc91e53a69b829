// The ApplicationDefinitions of a made-up cloud that is ahead of the package.

export function definition(kind: string, plural: string, schema: object) {
  const application = { kind, plural, singular: kind.toLowerCase(), openAPISchema: JSON.stringify(schema) };
  return {
    apiVersion: "cozystack.io/v1alpha1",
    kind: "ApplicationDefinition",
    metadata: { name: kind.toLowerCase() },
    spec: { application, release: { prefix: `${kind.toLowerCase()}-` } },
  };
}

const object = (properties: object, rest: object = {}) => ({ type: "object", properties, ...rest });
const size = { "x-kubernetes-int-or-string": true, pattern: "^[0-9]+(Mi|Gi)?$" };

export const HOSTILE = '*/ throw new Error("escaped"); /* `${x}`\n// @ts-nocheck\u2028@internal';

export const VALKEY = definition(
  "Valkey",
  "valkeys",
  object(
    {
      replicas: { type: "integer", default: 2, minimum: 1, description: `Number of servers. ${HOSTILE}` },
      size: { ...size, default: "1Gi" },
      mode: { type: "string", enum: ["single", "cluster", 'a"b'], default: "single" },
      external: { type: "boolean", default: false },
      ratio: { type: "number", maximum: 1 },
      banner: { type: "string", default: HOSTILE },
      name: { type: "string" },
      "max-clients": { type: "integer" },
      config: { type: "object", "x-kubernetes-preserve-unknown-fields": true },
      anything: { oneOf: [{ type: "string" }, { type: "array" }] },
      tags: { type: "array", items: { type: "string" } },
      users: {
        type: "object",
        additionalProperties: object(
          { password: { type: "string" }, role: { type: "string", default: "read" } },
          { required: ["role"] },
        ),
      },
    },
    { required: ["replicas", "size"] },
  ),
);

export const NEWER_POSTGRES = definition(
  "Postgres",
  "postgreses",
  object({
    version: { type: "string", enum: ["v17", "v19"] },
    replicas: { type: "integer" },
    // The package has this on later releases.
    tls: object({ enabled: { type: "boolean" } }),
    pooler: object({ size: { type: "integer" } }, { description: "Runs PgBouncer.", required: ["size"] }),
    users: { type: "object", additionalProperties: object({ superuser: { type: "boolean" } }) },
  }),
);

export const NEWER_KAFKA = definition(
  "Kafka",
  "kafkas",
  object({ topics: { type: "array", items: object({ name: { type: "string" }, tiered: { type: "boolean" } }) } }),
);
