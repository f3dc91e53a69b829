import { type Fields, formatPath, isFields, isList, mapValues, type Path, withValueAt } from "../basics/values";
import { PLAN } from "../platform/backups/api";
import type { Adoption, Destination } from "./adoption";
import { camelCase, claimName, RESERVED_WORDS } from "./names";
import { type Reference, referencesOf } from "./references";
import { SecretVariable } from "./secrets";
import { Code, comment, expression } from "./syntax";
import { tokenFreePieces } from "./token-text";
import type { Override } from "./typed-props";

const PACKAGE = "cdktf-devspace";

const VERBATIM = `
/** Joins text that cdktf would take for one of its tokens if it were written whole. */
function verbatim(...pieces: string[]): string {
  return pieces.map((piece) => Lazy.stringValue({ produce: () => piece })).join("");
}`;

/** The source of a module whose `define(stack)` declares the objects. It is not laid out yet. */
export function importedModule(adoptions: readonly Adoption[], destination: Destination): string {
  const writer = new ModuleWriter(adoptions, destination);
  const declarations = writer.declarations();
  const names = [...writer.imports].sort((a, b) => a.localeCompare(b, "en"));
  const specifiers = names.map((name) => (name === "TenantStack" ? `type ${name}` : name));
  return [
    ...(writer.usesVerbatim ? ['import { Lazy } from "cdktf";'] : []),
    `import { ${specifiers.join(", ")} } from "${PACKAGE}";`,
    "",
    "export function define(stack: TenantStack): void {",
    declarations.join("\n\n"),
    "}",
    ...(writer.usesVerbatim ? [VERBATIM] : []),
    "",
  ].join("\n");
}

class ModuleWriter {
  readonly imports = new Set(["TenantStack"]);
  usesVerbatim = false;

  /** The objects in declaration order: each comes after the objects that it refers to. */
  private readonly ordered = new Map<Adoption, readonly Reference[]>();
  private readonly constants = new Map<Adoption, string>();
  private readonly takenConstants = new Set([...RESERVED_WORDS, "stack", "define", "verbatim"]);
  private readonly takenIds: Set<string>;

  constructor(
    private readonly adoptions: readonly Adoption[],
    private readonly destination: Destination,
  ) {
    this.takenIds = new Set([...destination.ids, PACKAGE]);
    for (const adoption of adoptions) this.order(adoption, []);
  }

  declarations(): string[] {
    const referred = new Set([...this.ordered.values()].flat().map(({ target }) => target));
    return [...this.ordered].map(([adoption, references]) => {
      const { whyUntyped, overrides } = adoption;
      const constant = referred.has(adoption) || overrides.length > 0 ? this.constantOf(adoption) : undefined;
      return [
        ...(whyUntyped === undefined ? [] : comment(`Unchecked: ${whyUntyped}`)),
        `${constant === undefined ? "" : `const ${constant} = `}${this.construction(adoption, references)};`,
        ...overrides.flatMap((override) => this.override(constant ?? "", override)),
      ].join("\n");
    });
  }

  private order(adoption: Adoption, referrers: readonly Adoption[]): void {
    if (this.ordered.has(adoption)) return;
    const chain = [...referrers, adoption];
    // In a reference cycle, the last object keeps a plain name instead of a reference.
    const references = referencesOf(adoption, this.adoptions, this.destination.tenant).filter(
      ({ target }) => !chain.includes(target),
    );
    for (const { target } of references) this.order(target, chain);
    this.ordered.set(adoption, references);
  }

  private construction(adoption: Adoption, references: readonly Reference[]): string {
    const { kind, name, labels, annotations, whyUntyped } = adoption;
    const isShared = this.takenIds.has(name) || this.isNameShared(adoption);
    const id = claimName(this.takenIds, isShared ? `${kind.toLowerCase()}-${name}` : name, "-");
    const spec = references.reduce((props, { path, target, subnet }) => {
      const constant = this.constantOf(target);
      const code = subnet === undefined ? new Code(constant) : new Code(`${constant}.subnet`, [subnet]);
      return withValueAt(props, path, code);
    }, this.asCode(adoption.props)) as Fields;
    const props = {
      ...(whyUntyped === undefined ? {} : { kind }),
      ...(id === name ? {} : { name }),
      ...(labels && { labels }),
      ...(annotations && { annotations: this.asCode(annotations, true) }),
      ...(whyUntyped === undefined ? spec : { spec }),
    };
    const className = whyUntyped !== undefined ? "TenantObject" : kind === PLAN ? "BackupPlan" : kind;
    this.imports.add(className);
    const count = Object.keys(props).length;
    // Prettier gives each key its own line if the first one has one.
    const argument = count > 1 ? new Code(expression(props).replace("{", "{\n")) : props;
    return expression(new Code(`new ${className}`, [new Code("stack"), id, ...(count > 0 ? [argument] : [])]));
  }

  private override(constant: string, { path, value, reason }: Override): string[] {
    const call = new Code(`${constant}.override`, [pathArgument(path), this.asCode(value)]);
    return [...(reason === undefined ? [] : comment(reason)), `${expression(call)};`];
  }

  /** Replaces secrets and token-like text with code. Set `asText` where the prop's type accepts only strings. */
  private asCode(value: unknown, asText = false): unknown {
    if (isList(value)) return value.map((item) => this.asCode(item));
    if (isFields(value)) return mapValues(value, (child) => this.asCode(child, asText));
    if (value instanceof SecretVariable) {
      this.imports.add("Secret");
      const secret = new Code("Secret.variable", [value.name]);
      return asText ? new Code("String", [secret]) : secret;
    }
    const pieces = typeof value === "string" ? tokenFreePieces(value) : [];
    if (pieces.length < 2) return value;
    this.usesVerbatim = true;
    return new Code("verbatim", pieces);
  }

  private constantOf(adoption: Adoption): string {
    const { kind, name } = adoption;
    const isAmbiguous = this.takenConstants.has(camelCase(name)) || this.isNameShared(adoption);
    const wanted = isAmbiguous ? camelCase(name) + kind : camelCase(name);
    const constant = this.constants.get(adoption) ?? claimName(this.takenConstants, wanted, "");
    this.constants.set(adoption, constant);
    return constant;
  }

  private isNameShared({ kind, name }: Adoption): boolean {
    return this.adoptions.some((other) => other.name === name && other.kind !== kind);
  }
}

function pathArgument(path: Path): string | Path {
  return path.every((key) => typeof key === "number" || /^[\w-]+$/.test(key)) ? formatPath(path) : path;
}
