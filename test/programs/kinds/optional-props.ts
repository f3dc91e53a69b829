import ts from "typescript";
import { compile } from "../../../scripts/reference/comments";

/** What an editor shows for each optional prop that the constructors and static methods of a module take, at any depth. */
export function optionalProps(module: string) {
  const program = compile(module);
  const checker = program.getTypeChecker();
  const found = new Map<string, { comment: string; fallback: string }>();
  const seen = new Set<ts.Type>();

  function visit(type: ts.Type) {
    if (seen.has(type) || type.isClass()) return;
    seen.add(type);
    if (type.isUnion()) return type.types.forEach(visit);
    for (const { type: item } of checker.getIndexInfosOfType(type)) visit(item);
    for (const property of type.getProperties()) {
      const declaration = property.declarations?.[0];
      if (!declaration || program.isSourceFileFromExternalLibrary(declaration.getSourceFile())) continue;
      if (program.isSourceFileDefaultLibrary(declaration.getSourceFile())) continue;
      const own = checker.getTypeOfSymbol(property);
      // A prop that can only be left out is there to keep other types away.
      if (property.flags & ts.SymbolFlags.Optional && !(own.flags & ts.TypeFlags.Undefined)) {
        const holder = ts.findAncestor(
          declaration,
          (node) => ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node),
        );
        found.set(`${holder?.name.text}.${property.name}`, {
          comment: ts.displayPartsToString(property.getDocumentationComment(checker)),
          fallback: ts.displayPartsToString(property.getJsDocTags().find(({ name }) => name === "default")?.text),
        });
      }
      visit(own);
    }
  }

  for (const exported of checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(module)!)!)) {
    const declaration = (exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported)
      .valueDeclaration;
    if (!declaration || ts.getCombinedModifierFlags(declaration) & ts.ModifierFlags.Abstract) continue;
    const type = checker.getTypeOfSymbol(exported);
    const statics = type.getProperties().flatMap((member) => checker.getTypeOfSymbol(member).getCallSignatures());
    for (const { parameters } of [...type.getConstructSignatures(), ...statics]) {
      for (const parameter of parameters) visit(checker.getTypeOfSymbol(parameter));
    }
  }
  return found;
}
