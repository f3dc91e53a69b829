import fs from "node:fs";
import path from "node:path";
import { UserError } from "../../core/basics/user-error";
import { type Fields, mapValues, valueAt } from "../../core/basics/values";
import { Source } from "../../core/yaml/source";
import { parseYaml, readDocuments } from "../../core/yaml/parse";

/** As much of JSON Schema as the charts use. */
export interface Schema {
  readonly type?: string;
  readonly anyOf?: readonly Schema[];
  readonly pattern?: string;
  readonly enum?: readonly string[];
  readonly default?: unknown;
  readonly required?: readonly string[];
  readonly properties?: Readonly<Record<string, Schema>>;
  readonly additionalProperties?: Schema | boolean;
  readonly items?: Schema;
}

/** One kind's chart. Nothing here comes from our own model. */
export interface Chart {
  readonly kind: string;
  readonly prefix: string;
  readonly directory: string;
  readonly schema: Schema;
  readonly defaults: Fields;
}

/** A checkout of Cozystack. */
export interface Checkout {
  readonly charts: readonly Chart[];
  /** The stock instance types and preferences, as `KIND/NAME`, for the charts' `lookup`. */
  readonly stock: Readonly<Record<string, Fields>>;
}

/** The charts whose folder is not named like their definition. */
const FOLDERS: Readonly<Record<string, string>> = { virtualprivatecloud: "vpc" };

const readYaml = (file: string): unknown => parseYaml(fs.readFileSync(file, "utf8"), file);

export function readCheckout(root: string, kinds: readonly string[]): Checkout {
  const packages = path.join(root, "packages");
  if (!fs.existsSync(path.join(packages, "apps"))) {
    throw new UserError(`${root} has no packages/apps; name a checkout of Cozystack`);
  }
  const definitions = fs
    .readdirSync(path.join(packages, "system"))
    .filter((folder) => folder.endsWith("-rd"))
    .flatMap((folder) => filesIn(path.join(packages, "system", folder, "cozyrds")))
    .map(readYaml);
  const charts = kinds.map((kind) => {
    const definition = definitions.find((found) => valueAt(found, ["spec", "application", "kind"]) === kind);
    if (!definition) throw new UserError(`${root} does not define ${kind}; check that it is the release you named`);
    return readChart(packages, kind, definition);
  });
  return { charts, stock: readStock(packages) };
}

function readChart(packages: string, kind: string, definition: unknown): Chart {
  const name = String(valueAt(definition, ["metadata", "name"]));
  const directory = ["apps", "extra"]
    .map((group) => path.join(packages, group, FOLDERS[name] ?? name))
    .find((folder) => fs.existsSync(folder));
  if (!directory) throw new UserError(`${packages} has no chart called ${name}; add its folder to FOLDERS`);
  return {
    kind,
    prefix: (valueAt(definition, ["spec", "release", "prefix"]) ?? "") as string,
    directory,
    schema: JSON.parse(fs.readFileSync(path.join(directory, "values.schema.json"), "utf8")) as Schema,
    defaults: (readYaml(path.join(directory, "values.yaml")) ?? {}) as Fields,
  };
}

function readStock(packages: string): Checkout["stock"] {
  const objects = filesIn(path.join(packages, "system", "kubevirt-instancetypes", "templates"))
    .flatMap((file) => readDocuments(new Source(fs.readFileSync(file, "utf8"), file)))
    .map(({ value }) => value as { kind: string; metadata: { name: string }; spec: Fields });
  const byName = Object.fromEntries(objects.map((object) => [`${object.kind}/${object.metadata.name}`, object]));
  return mapValues(byName, ({ spec: { cpu, memory } }) => ({ spec: { cpu, memory } }));
}

/** Every file under a folder, sorted. */
export function filesIn(folder: string): string[] {
  return fs
    .readdirSync(folder, { recursive: true, encoding: "utf8" })
    .map((file) => path.join(folder, file))
    .filter((file) => fs.statSync(file).isFile())
    .toSorted();
}
