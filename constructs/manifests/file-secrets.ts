import { projectPath } from "../../core/basics/project-paths";
import { type Fields, type Path, withValueAt } from "../../core/basics/values";
import { toJson } from "../../core/contract/json";
import { BOOKKEEPING } from "../../core/contract/addresses";
import type { ManifestSource } from "./manifest-sources";
import type { DevSpaceStack } from "../stack/stack";
import { Blocks } from "../terraform/blocks";
import { shortHash } from "../../core/basics/hash";
import { FetchedSecret } from "../terraform/expression";
import { hookQuery } from "../terraform/hook";
import { literal } from "../terraform/text";

/** The manifest with the values at `paths` left in their file, for Terraform to read at plan time. */
export function withSecretsLeftInFile(
  stack: DevSpaceStack,
  manifest: Fields,
  { file, index }: NonNullable<ManifestSource["origin"]>,
  paths: readonly Path[],
): Fields {
  const dataSource = BOOKKEEPING.fileSecrets + shortHash(projectPath(file, process.cwd()));
  return paths.reduce((result, path) => {
    const name = `at_${shortHash(JSON.stringify([index, path]))}`;
    (sourceNamed(stack, dataSource) ?? new FileSecrets(stack, dataSource, file)).places[name] = [index, ...path];
    return withValueAt(result, path, new FetchedSecret(`data.external.${dataSource}.result.${name}`)) as Fields;
  }, manifest);
}

function sourceNamed(stack: DevSpaceStack, name: string): FileSecrets | undefined {
  return stack.internals.node.tryFindChild(name) as FileSecrets | undefined;
}

/** The data source that reads one file's secrets. */
class FileSecrets extends Blocks {
  constructor(
    stack: DevSpaceStack,
    name: string,
    file: string,
    /** The places that Terraform reads, by name. */
    readonly places: Record<string, Path> = {},
  ) {
    super(stack.internals, name, () => ({
      data: { external: { [name]: hookQuery("stack/file-secrets", { file: literal(file), places: toJson(places) }) } },
    }));
  }
}
