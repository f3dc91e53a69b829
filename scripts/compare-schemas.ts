// Compares the model with a folder of spec schemas, laid out as RELEASE/KIND.json. Exits 1 if they differ.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { applicationsOf } from "../core/platform/catalogue";
import type { Kind } from "../core/platform/kind";
import { virtualMachine } from "../core/platform/kinds/virtual-machine";
import { type Platform, RELEASES } from "../core/platform/releases";
import { compareSchema } from "../core/platform/schema/compare";
import { reportFailure } from "../client/process/failure";
import { UserError } from "../core/basics/user-error";
import { formatPath } from "../core/basics/values";
import { countOf, listOf } from "../core/basics/wording";

/** The last release with VirtualMachine. Only that kind is compared with it. */
const LEGACY_RELEASE = "0.41";

function compareFile(file: string, kind: Kind, platform: Platform): string[] {
  if (!existsSync(file)) return [`${file}: the model has this kind, but the folder does not`];
  let schema: unknown;
  try {
    schema = JSON.parse(readFileSync(file, "utf8"));
  } catch (error) {
    return [`${file}: cannot be read as JSON: ${(error as Error).message}`];
  }
  return compareSchema(kind, schema, platform).map(
    ({ path, message }) => `${file}: ${formatPath(["spec", ...path])}: ${message}`,
  );
}

/** The differences for each schema in the folder, and for each schema that the folder lacks. */
export function compareFolder(folder: string): string[][] {
  const results = RELEASES.filter((release) => existsSync(join(folder, release))).flatMap((release) => {
    const kinds = new Map(applicationsOf(release).map((kind) => [`${kind.kind}.json`, kind]));
    const files = readdirSync(join(folder, release)).filter((file) => file.endsWith(".json"));
    const expected = [...kinds].flatMap(([name, { isOptional }]) => (isOptional ? [] : [name]));
    return [...new Set([...expected, ...files])].map((name) => {
      const [file, kind] = [join(folder, release, name), kinds.get(name)];
      return kind
        ? compareFile(file, kind, release)
        : [`${file}: the model lacks ${basename(name, ".json")} on ${release}`];
    });
  });
  const legacy = join(folder, LEGACY_RELEASE, `${virtualMachine.kind}.json`);
  if (existsSync(legacy)) results.push(compareFile(legacy, virtualMachine, "devspace"));
  if (results.length > 0) return results;
  throw new UserError(`${folder} has no schemas; it needs a folder called ${listOf(RELEASES, "or")}`);
}

function main([folder, ...rest]: readonly string[]): void {
  if (folder === undefined || rest.length > 0) throw new UserError("usage: compare-schemas.ts DIR");
  const results = compareFolder(folder);
  const differences = results.flat();
  console.log(
    [...differences, `${countOf(differences.length, "difference")} in ${countOf(results.length, "schema")}`].join("\n"),
  );
  if (differences.length > 0) process.exitCode = 1;
}

if (require.main === module) {
  try {
    main(process.argv.slice(2));
  } catch (error) {
    reportFailure(error);
  }
}
