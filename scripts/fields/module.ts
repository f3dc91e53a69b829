import { type Field, fieldOf } from "../../core/platform/schema/field";
import { type Declared, type DeclaredKind, NAMED_CHOICES } from "./declarations";

export const HEADING = "// Generated from core/platform/kinds/ by scripts/fields.ts. Do not edit.";

/** Where each type that a field may name comes from. */
const IMPORTS: readonly (readonly [name: string, module: string])[] = [
  ["IResolvable", "cdktf"],
  ...Object.entries(NAMED_CHOICES).map(([name, module]) => [name, `../../../core/platform/${module}`] as const),
  ["Secret", "../../secret"],
];

/** The key of a field, with the name and the comment that its type gets if it is a group. */
interface Naming {
  readonly key: string;
  readonly name: string;
  readonly comment: string;
}

/** A group of fields, which becomes an exported type. */
interface Group {
  readonly name: string;
  /** Starts the names of the groups inside it. */
  readonly prefix: string;
  readonly comment: string;
  readonly fields: ReadonlyMap<string, Field>;
  readonly declared: Declared;
}

/** The module with a kind's fields as props take them: read-only, with `Secret` for secrets, and with tokens allowed. */
export function fieldsModule({ kind: { kind, schema }, input }: DeclaredKind): string {
  const root = fieldOf(schema);
  if (root.type !== "object") throw new Error(`the schema of ${kind} is not an object`);
  const comment = `The fields of the spec of a ${kind}.`;
  const groups: Group[] = [{ name: `${kind}Fields`, prefix: kind, comment, fields: root.fields, declared: input }];
  const used = new Set<string>();
  const types: string[] = [];
  // Printing a group adds the groups inside it to the list.
  for (const group of groups) {
    const members = [...group.fields].map(([key, field]) => {
      const declared = group.declared.field(key);
      if (declared.comment === "") throw new Error(`the field ${key} of ${group.name} has no comment; write one`);
      const name = group.prefix + key.charAt(0).toUpperCase() + key.slice(1);
      const type = typeOf(field, declared, { key, name, comment: declared.comment }, groups);
      for (const word of type.match(/(?<!")\b\w+\b(?!")/g) ?? []) used.add(word);
      return `  ${docComment(declared.comment, ...tagsOf(field))}\n  readonly ${key}${field.optional ? "?" : ""}: ${type};`;
    });
    types.push([docComment(group.comment), `export type ${group.name} = {`, ...members, "};"].join("\n"));
  }
  const imports = IMPORTS.filter(([name]) => used.has(name)).map(
    ([name, module]) => `import type { ${name} } from "${module}";`,
  );
  return `${[HEADING, imports.join("\n"), ...types].filter(Boolean).join("\n\n")}\n`;
}

function typeOf(field: Field, declared: Declared, as: Naming, groups: Group[]): string {
  const itemType = (item: Field): string =>
    typeOf(
      item,
      declared.item,
      { ...as, name: singular(as.name), comment: `One entry of \`${as.key}\`. ${as.comment}` },
      groups,
    );
  switch (field.type) {
    case "object":
      // An empty type would take anything.
      if (field.fields.size === 0) return "Readonly<Record<string, never>>";
      groups.push({ ...as, prefix: as.name, fields: field.fields, declared });
      return as.name;
    case "map":
      return `Readonly<Record<string, ${itemType(field.item)}>>`;
    case "list":
      return `readonly ${itemType(field.item).replace(/^.* .*$/, "($&)")}[] | IResolvable`;
    case "free":
      return "Readonly<Record<string, unknown>>";
    default: {
      const members = declared.alternatives.map((member) => (member === "SecretSlot" ? "Secret" : member));
      return [...members, ...(field.facts.secret === "always" ? [] : ["IResolvable"])].join(" | ");
    }
  }
}

/** `PostgresUsers` holds `PostgresUser`s. */
function singular(name: string): string {
  return name.replace(/ies$/, "y").replace(/(ss)es$|(?<!s)s$/, "$1");
}

function tagsOf({ optional, default: fallback, facts: { defaultOn = {}, since } }: Field): string[] {
  const shown = (value: unknown): string => (value === undefined ? "not set" : JSON.stringify(value));
  const byRelease = Object.entries(defaultOn).map(([release, value]) => `on ${release}, ${shown(value)}`);
  return [
    ...(optional ? [`@default ${[shown(fallback), ...byRelease].join("; ")}`] : []),
    ...(since ? [`@since Cozystack ${since}`] : []),
  ];
}

function docComment(...parts: string[]): string {
  return `/** ${parts.join(" ").replaceAll("*/", "*\\/")} */`;
}
