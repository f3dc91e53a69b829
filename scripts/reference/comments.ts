import { join } from "node:path";
import ts from "typescript";
import type { Path } from "../../core/basics/values";

export const ROOT = join(__dirname, "../..");
export const KINDS_MODULE = join(ROOT, "constructs/kinds/index.ts");

/** `kindsModule` exports the constructs. The options are the project's. */
export function compile(kindsModule = KINDS_MODULE, ...files: string[]): ts.Program {
  const config: unknown = ts.readConfigFile(join(ROOT, "tsconfig.json"), (file) => ts.sys.readFile(file)).config;
  return ts.createProgram([kindsModule, ...files], ts.parseJsonConfigFileContent(config, ts.sys, ROOT).options);
}

/** What an editor shows for a kind's construct. */
export interface Comments {
  readonly summary: string;
  /** The class's own public members: `endpoint`, `subnet(name)`. */
  readonly members: readonly (readonly [name: string, comment: string])[];
  /** The comment of a prop, with `*` in the path for an entry or an item. */
  ofField(path: Path): string;
}

export function commentsOf(program: ts.Program, className: string): Comments {
  const checker = program.getTypeChecker();
  const commentOf = (symbol: ts.Symbol | undefined): string =>
    ts.displayPartsToString(symbol?.getDocumentationComment(checker)).replace(/\s+/g, " ");

  const source = program.getSourceFile(program.getRootFileNames()[0] ?? "");
  const module = source && checker.getSymbolAtLocation(source);
  const symbol = module && checker.getExportsOfModule(module).find(({ name }) => name === className);
  const declaration = symbol?.declarations?.find(ts.isClassDeclaration);
  const props = declaration?.members.find(ts.isConstructorDeclaration)?.parameters[2];
  if (!declaration || !props) throw new Error(`constructs/kinds exports no class ${className} that takes props`);

  // A prop's type is a union of the declared one with tokens, and sometimes with a construct.
  const optionsOf = (type: ts.Type): ts.Type[] =>
    (type.isUnion() ? type.types : [type]).filter((one) => !one.isClass());
  const propertiesOf = (types: ts.Type[], key: string): ts.Symbol[] =>
    types.flatMap((type) => type.getProperty(key) ?? []);
  const step = (types: ts.Type[], key: string | number): ts.Type[] =>
    (key === "*"
      ? types.flatMap((type) => type.getNumberIndexType() ?? type.getStringIndexType() ?? [])
      : propertiesOf(types, String(key)).map((property) => checker.getTypeOfSymbol(property))
    ).flatMap(optionsOf);

  return {
    summary: commentOf(symbol),
    members: declaration.members.flatMap((member) => {
      const comment = commentOf(member.name && checker.getSymbolAtLocation(member.name));
      if (comment === "" || ts.getCombinedModifierFlags(member) & ts.ModifierFlags.NonPublicAccessibilityModifier)
        return [];
      const parameters = ts.isMethodDeclaration(member)
        ? `(${member.parameters.map(({ name }) => name.getText()).join(", ")})`
        : "";
      return [[`${member.name?.getText() ?? ""}${parameters}`, comment] as const];
    }),
    ofField: (path) => {
      const holders = path.slice(0, -1).reduce(step, optionsOf(checker.getTypeAtLocation(props)));
      const comment = propertiesOf(holders, String(path.at(-1)))
        .map(commentOf)
        .find(Boolean);
      if (comment === undefined) throw new Error(`${className}'s field ${path.join(".")} has no comment; write one`);
      return comment;
    },
  };
}
