import { UserError } from "../basics/user-error";
import { childOf, type Fields, forEachLeaf, isFields, mapValues, type Path, valueAt } from "../basics/values";
import type { Platform } from "../platform/releases";
import { suspectedSecrets } from "../platform/secrets";
import { concealer, leavesOf, withMarks } from "../secrets/conceal";
import { contentOf, type Subject, type Version } from "../terraform/subject";
import { secretPaths } from "../workload/secrets";
import { parseYaml } from "../yaml/parse";
import { differences, formatSteps } from "../platform/differences";
import type { FieldChange } from "./report";

/** The values that a chart is given. */
export interface ChartValues {
  /** The text of each of `valuesFiles`. */
  readonly files: readonly string[];
  readonly code: unknown;
  /** Where `code` has a `Secret`. */
  readonly secrets: readonly Path[];
}

/** What changes in a chart's values, with the secret ones masked. `objects` are the chart's. */
export function compareValues(
  before: ChartValues | undefined,
  after: ChartValues,
  objects: readonly Subject[],
  platform: Platform,
): FieldChange[] {
  const inSecrets = listSecretData(objects);
  const asVersion = (values: ChartValues): Version => {
    const fromFiles = values.files.map(parseValuesFile).reduce(merge, {});
    const secrets = [...values.secrets, ...findFileSecrets(fromFiles, inSecrets)];
    const body = merge(fromFiles, values.code) as Fields;
    return { apiVersion: "", kind: "", name: "", body, sensitiveFields: secrets.map((path) => path.join(".")) };
  };
  const [old, next] = [asVersion(before ?? { files: [], code: {}, secrets: [] }), asVersion(after)];
  const subject = { key: "", before: old, after: { ...next, literals: leavesOf(after.code) } };
  const conceal = concealer(subject, platform, []);
  return differences(conceal(old.body), conceal(next.body)).map(({ steps, reordered, ...sides }) => ({
    path: formatSteps(steps),
    before: withMarks(sides.before),
    after: withMarks(sides.after),
    reordered,
  }));
}

/** A file cannot say what is secret. So hide what might be, and what the chart makes the whole value of a Secret's key. */
function findFileSecrets(values: unknown, inSecrets: ReadonlySet<string>): Path[] {
  const paths = suspectedSecrets(values, undefined, "possible");
  forEachLeaf(values, (leaf, path) => {
    if (path[0] === UNREADABLE || (typeof leaf !== "boolean" && inSecrets.has(String(leaf)))) paths.push(path);
  });
  return paths;
}

/** The values of the Secrets among these objects, both encoded and decoded. */
function listSecretData(objects: readonly Subject[]): Set<string> {
  const secrets = objects
    .flatMap(({ before, after }) => [before?.body ?? {}, after?.body ?? {}])
    .filter((body) => secretPaths(body).length > 0);
  const encoded = secrets.flatMap((body) => Object.values(valueAt(contentOf(body), ["data"]) ?? {}) as unknown[]);
  return new Set(encoded.flatMap((text) => (typeof text === "string" ? [text, decode(text)] : [])));
}

function decode(base64: string): string {
  return Buffer.from(base64, "base64").toString();
}

/** Helm accepts some YAML that we do not, such as a key that is written twice. Such a file is compared as one secret. */
const UNREADABLE = "valuesFiles";

function parseValuesFile(text: string, index: number): unknown {
  try {
    return parseYaml(text, UNREADABLE) ?? {};
  } catch (error) {
    if (error instanceof UserError) return { [UNREADABLE]: { [index]: text } };
    throw error;
  }
}

/** As Helm merges values: maps key by key, and anything else whole. */
function merge(base: unknown, override: unknown): unknown {
  if (!isFields(base) || !isFields(override)) return override;
  return { ...base, ...mapValues(override, (value, key) => merge(childOf(base, key), value)) };
}
