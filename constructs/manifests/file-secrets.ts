import { relative } from "node:path";
import { bodyJson } from "../../platform/body-json";
import type { FileSecretsQuery } from "../../platform/hooks";
import { type Fields, type Path, withValueAt } from "../../platform/values";
import type { ManifestSource } from "./manifest-sources";
import type { DevSpaceStack } from "../stack/stack";
import { Blocks } from "../terraform/blocks";
import { shortHash } from "../terraform/body";
import { EncodedSecret } from "../terraform/expression";
import { hookCommand } from "../terraform/hook";
import { literal } from "../terraform/text";

/** For each stack and file, the places that Terraform reads, by name. */
const placesRead = new WeakMap<DevSpaceStack, Map<string, Record<string, Path>>>();

/** The manifest with the values at `paths` left in their file, for Terraform to read at plan time. */
export function withSecretsLeftInFile(
  stack: DevSpaceStack,
  manifest: Fields,
  { file, index }: NonNullable<ManifestSource["origin"]>,
  paths: readonly Path[],
): Fields {
  const dataSource = `devspace_secrets_${shortHash(relative(process.cwd(), file))}`;
  return paths.reduce((result, path) => {
    const name = `at_${shortHash(JSON.stringify([index, path]))}`;
    placesIn(stack, file, dataSource)[name] = [index, ...path];
    return withValueAt(result, path, new EncodedSecret(`data.external.${dataSource}.result.${name}`)) as Fields;
  }, manifest);
}

function placesIn(stack: DevSpaceStack, file: string, dataSource: string): Record<string, Path> {
  const files = placesRead.get(stack) ?? new Map<string, Record<string, Path>>();
  placesRead.set(stack, files);
  const known = files.get(file);
  if (known) return known;

  const places: Record<string, Path> = {};
  files.set(file, places);
  new Blocks(stack.internals, dataSource, () => {
    const query: FileSecretsQuery = { file: literal(file), places: bodyJson(places) };
    return { data: { external: { [dataSource]: { program: hookCommand("file-secrets"), query } } } };
  });
  return places;
}
