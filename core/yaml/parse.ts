import type { ParsedNode } from "yaml";
import { readJsonDocuments } from "./json-reader";
import { checkFileSize } from "./limits";
import { Source, type SourceDocument } from "./source";
import type * as Syntax from "./syntax";
import type * as Values from "./value-reader";

/** The documents of a YAML or JSON file, without the empty ones. */
export function readDocuments(source: Source): SourceDocument[] {
  checkFileSize(source.text.length, source.file);
  return readJsonDocuments(source) ?? readYamlDocuments(source, (document) => document);
}

/** Reads YAML documents. `keep` picks what the caller needs of each, so that the syntax trees can be freed. */
export function readYamlDocuments<T>(source: Source, keep: (document: SourceDocument, root: ParsedNode) => T): T[] {
  refuseHcl(source);
  const { withSyntaxTrees, ValueReader } = loadParser();
  return withSyntaxTrees(source, (trees) => {
    const reader = new ValueReader(source);
    const kept: T[] = [];
    for (const tree of trees) {
      const document = reader.readDocument(tree);
      if (tree.contents && document.value !== null) kept.push(keep(document, tree.contents));
    }
    return kept;
  });
}

/** The YAML parser. It is loaded on first use, because it has 70 modules and most apps read no YAML. */
function loadParser(): typeof Syntax & typeof Values {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- synth cannot await an import
  return { ...(require("./syntax") as typeof Syntax), ...(require("./value-reader") as typeof Values) };
}

/** The first line of a Terraform block, such as `resource "kubectl_manifest" "pool" {`. */
const HCL_BLOCK = /^(resource|data|module|provider|variable|output|locals|terraform)([ \t]+"?[\w-]+"?){0,2}[ \t]*\{/;

function refuseHcl(source: Source): void {
  const first = /^(?!#|\/\/|\/\*|\s).+/m.exec(source.text);
  if (!first || !HCL_BLOCK.test(first[0])) return;
  throw source.errorAt(
    first.index,
    "this is Terraform's HCL, not YAML; copy each manifest out of its yaml_body into a .yaml file, and name that file",
  );
}

/** One YAML or JSON document, read as Kubernetes reads it. An empty text gives `null`. */
export function parseYaml(text: string, file: string): unknown {
  const source = new Source(text, file);
  const [only, second] = readDocuments(source);
  if (second) throw source.errorAt(second.place.offset, "a second document starts here; keep one in this file");
  return only?.value ?? null;
}
