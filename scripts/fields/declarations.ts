import { join } from "node:path";
import ts from "typescript";
import type { Kind } from "../../core/platform/kind";
import * as declarations from "../../core/platform/kinds";
import { ROOT } from "../reference/comments";

/** Lists of choices that are too long to repeat in each field, with the module of core/platform that exports each. */
export const NAMED_CHOICES: Readonly<Record<string, string>> = {
  Preset: "sizing/sizes",
  InstanceType: "sizing/instance-types",
  InstanceProfile: "sizing/instance-types",
};

export interface DeclaredKind {
  readonly kind: Kind;
  readonly input: Declared;
}

/** What only the compiler knows of a declared field: its comment, and the type that a user may write. */
export class Declared {
  constructor(
    private readonly program: ts.Program,
    private readonly type: ts.Type,
    readonly comment = "",
  ) {}

  field(key: string): Declared {
    const property = this.type.getProperty(key);
    if (!property) throw new Error(`${this.checker.typeToString(this.type)} has no field ${key}`);
    const comment = ts.displayPartsToString(property.getDocumentationComment(this.checker)).replace(/\s+/g, " ");
    return new Declared(this.program, this.checker.getTypeOfSymbol(property).getNonNullableType(), comment);
  }

  /** An item of a list, or an entry of a map. */
  get item(): Declared {
    const type = this.type.getNumberIndexType() ?? this.type.getStringIndexType();
    if (!type) throw new Error(`${this.checker.typeToString(this.type)} is neither a list nor a map`);
    return new Declared(this.program, type);
  }

  /** The members of a scalar's type, as TypeScript writes them. */
  get alternatives(): string[] {
    let members = this.membersOf(this.type);
    for (const [name, module] of Object.entries(NAMED_CHOICES)) {
      const choices = this.membersOf(this.checker.getDeclaredTypeOfSymbol(exportOf(this.program, module, name)));
      const others = members.filter((member) => !choices.includes(member));
      if (members.length - others.length === choices.length) members = [name, ...others];
    }
    // The compiler's own order depends on what else it has compiled.
    return members.toSorted((a, b) => a.localeCompare(b, "en", { numeric: true }));
  }

  private membersOf(type: ts.Type): string[] {
    const members = type.isUnion() && !(type.flags & ts.TypeFlags.Boolean) ? type.types : [type];
    return members.map((member) => {
      const text = this.checker.typeToString(member);
      return member.isIntersection() ? `(${text})` : text;
    });
  }

  private get checker(): ts.TypeChecker {
    return this.program.getTypeChecker();
  }
}

/** Each kind of the catalogue, with the input type of its schema. */
export function declaredKinds(program: ts.Program): DeclaredKind[] {
  return Object.entries(declarations).map(([name, kind]) => {
    const type = program.getTypeChecker().getTypeOfSymbol(exportOf(program, "kinds/index", name));
    return { kind, input: new Declared(program, type).field("schema").field("_zod").field("input") };
  });
}

function exportOf(program: ts.Program, module: string, name: string): ts.Symbol {
  const checker = program.getTypeChecker();
  const source = program.getSourceFile(join(ROOT, "core/platform", `${module}.ts`));
  const exports = source && checker.getSymbolAtLocation(source);
  const symbol = exports && checker.tryGetMemberInModuleExports(name, exports);
  if (!symbol) throw new Error(`core/platform/${module}.ts exports no ${name}`);
  return symbol;
}
