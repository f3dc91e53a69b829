import { mapValues } from "../basics/values";
import { listOf } from "../basics/wording";
import { claimName } from "../import/names";
import { docComment, expression } from "../import/syntax";
import type { Addition } from "../platform/cloud/additions";
import { type CloudField, fieldsIn } from "../platform/cloud/cloud-field";
import { TOKEN_TYPE, typeOf } from "./types";

/** The first line of a generated module, by which `generate` knows that it may overwrite the file. */
export const HEADING = "// Written by `cdktf-devspace generate`. Do not edit it: run the command again.";

/** The props that every object takes. A spec field of the same name cannot be a prop. */
const OBJECT_PROPS = ["name", "labels", "annotations", "dependsOn", "waitForReady"];

/** Whether a kind can be a class name. `Object` cannot, because a CommonJS module needs the global of that name. */
export function isClassName(kind: string): boolean {
  return /^[A-Z][A-Za-z0-9]*$/.test(kind) && kind !== "Object";
}

/**
 * The source of a module with a class for each addition, whose kind must be a class name. It exports the whole package
 * too, so that an import from it goes on working when the package has caught up and the class is no longer generated.
 * It is not laid out yet.
 */
export function generatedModule(additions: readonly Addition[]): string {
  const names = new Set(additions.map(({ kind }) => kind));
  const classes = additions.map((addition) => classOf(addition, claimName(names, `${addition.kind}Props`, "")));
  const imports = [
    ...(classes.some((source) => source.includes(TOKEN_TYPE)) ? ['import type * as cdktf from "cdktf";'] : []),
    'import * as devspace from "cdktf-devspace";',
    'import type * as constructs from "constructs";',
  ];
  const head = [HEADING, ...(classes.length > 0 ? imports : [])].join("\n");
  return `${[head, 'export * from "cdktf-devspace";', ...classes].join("\n\n")}\n`;
}

function classOf({ known, ...definition }: Addition, propsType: string): string {
  const { kind } = definition;
  const { spec, shadowed } = withoutObjectProps(definition.spec);
  const fields = spec.type === "object" ? typeOf(spec, known) : "{ readonly [field: string]: unknown }";
  const isRequired = fieldsIn(spec).some(([, field]) => field.required);
  const summary = [
    known
      ? `The package's ${kind}, with what the cloud has added to it. No chart rule checks those additions.`
      : `${kind}, as the cloud defines it. It is protected. Its fields are checked against the cloud's schema, and by no chart rule.`,
    shadowed.length > 0 ? `Set the spec's ${listOf(shadowed, "and")} with override().` : "",
  ];
  const statements = known
    ? [
        `super(scope, id, props as devspace.${kind}Props);`,
        `this.addCloudFields(${expression(withoutDescriptions(spec))});`,
      ]
    : [`super(scope, id, props, ${expression({ ...definition, spec: withoutDescriptions(spec) })});`];
  const [type, base] = known
    ? [`devspace.Extended<devspace.${kind}Props, ${fields}>`, kind]
    : [`devspace.ObjectProps & ${fields}`, "CloudApplication"];
  const parameter = isRequired ? `props: ${propsType}` : known ? `props?: ${propsType}` : `props: ${propsType} = {}`;
  return [
    `export type ${propsType} = ${type};`,
    "",
    ...docComment(summary.join(" ")),
    `export class ${kind} extends devspace.${base} {`,
    ...(known ? [] : [`static readonly kind = "${kind}";`, `declare readonly kind: "${kind}";`, ""]),
    `constructor(scope: constructs.Construct, id: string, ${parameter}) {`,
    ...statements,
    "}",
    "}",
  ].join("\n");
}

function withoutObjectProps(whole: CloudField): { spec: CloudField; shadowed: string[] } {
  const shadowed = fieldsIn(whole).flatMap(([key]) => (OBJECT_PROPS.includes(key) ? [key] : []));
  const fields = Object.fromEntries(fieldsIn(whole).filter(([key]) => !shadowed.includes(key)));
  return { spec: shadowed.length > 0 ? { ...whole, fields } : whole, shadowed };
}

/** Descriptions are for the comments alone. */
function withoutDescriptions(field: CloudField): CloudField {
  const { fields, item } = field;
  return {
    ...(Object.fromEntries(Object.entries(field).filter(([key]) => key !== "description")) as unknown as CloudField),
    ...(fields && { fields: mapValues(fields, withoutDescriptions) }),
    ...(item && { item: withoutDescriptions(item) }),
  };
}
