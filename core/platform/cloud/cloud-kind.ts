import { z } from "zod";
import { childOf, isFields, isList, valueAt } from "../../basics/values";
import { API_GROUP } from "../devspace";
import type { Kind } from "../kind";
import { type CloudField, readCloudField } from "./cloud-field";
import { valueSchemaOf } from "./cloud-schema";

/** A kind as the cloud defines it. Generated modules hold these, so later releases must go on reading them. */
export interface CloudKind {
  readonly kind: string;
  readonly plural: string;
  /** Starts the names of its Helm releases. Empty where the cloud does not say. */
  readonly prefix: string;
  readonly spec: CloudField;
}

const applicationDefinition = z.object({
  spec: z.object({
    application: z.object({ kind: z.string(), plural: z.string(), openAPISchema: z.string().default("") }),
    release: z.object({ prefix: z.string().default("") }).default({ prefix: "" }),
  }),
});

/** The kind that one of Cozystack's ApplicationDefinitions defines, if it is one and its schema is JSON. */
export function parseCloudKind(definition: unknown): CloudKind | undefined {
  const { application, release } = applicationDefinition.safeParse(definition).data?.spec ?? {};
  if (!application || !release) return undefined;
  const { kind, plural, openAPISchema } = application;
  try {
    return { kind, plural, prefix: release.prefix, spec: readCloudField(JSON.parse(openAPISchema || "{}")) };
  } catch {
    return undefined;
  }
}

/** The schema of each kind's spec in an OpenAPI document. It names its kind in an extension, or at the end of its name. */
export function specSchemas(document: unknown): Map<string, unknown> {
  const schemas = valueAt(document, ["components", "schemas"]);
  const specs = Object.entries(isFields(schemas) ? schemas : {}).flatMap(([name, schema]): [string, unknown][] => {
    const identities = childOf(schema, "x-kubernetes-group-version-kind");
    const identity = isList(identities) ? identities.find((one) => childOf(one, "group") === API_GROUP) : undefined;
    const kind = childOf(identity, "kind") ?? /\.apps\.v1alpha1\.(\w+)$/.exec(name)?.[1];
    return typeof kind === "string" ? [[kind, valueAt(schema, ["properties", "spec"])]] : [];
  });
  return new Map(specs);
}

/** A declaration with the cloud's schema and no rules. */
export function declarationOf({ kind, plural, prefix, spec }: CloudKind): Kind {
  const schema = valueSchemaOf(spec.type === "object" ? spec : { type: "map" });
  return { kind, plural, prefix, schema, rules: [], data: "whatever data it holds", footprint: () => [] };
}
