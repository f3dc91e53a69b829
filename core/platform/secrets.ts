import { isSecretSetting } from "../basics/secret-name";
import { hasSecret, isPlaceholder } from "../basics/secret-text";
import { childOf, type Fields, isFields, isList, type Path, valueAt } from "../basics/values";
import { nearest } from "../basics/wording";
import { childField, type Field, holdsSecret } from "./schema/field";

/** How sure it is that a value is a secret. Synth refuses `likely`. `possible` is enough to hide it in output. */
export type Suspicion = "likely" | "possible";

/**
 * The paths of the plain values that are secrets with at least this suspicion. A kind declares its secret fields.
 * Free-form values, workloads and unknown kinds have no declaration, so their keys and text decide.
 */
export function suspectedSecrets(root: unknown, rootField: Field | undefined, least: Suspicion): Path[] {
  const found: Path[] = [];
  const visit = (value: unknown, field: Field | undefined, path: Path, ofPlace: Suspicion | undefined): void => {
    if (isList(value)) {
      const program = programOf(root, path, value);
      value.forEach((item, index) => {
        const suspicion = ofArgument(program, value[index - 1], item) ?? ofPlace;
        visit(item, childField(field, index), [...path, index], suspicion);
      });
    } else if (isFields(value)) {
      for (const [key, child] of Object.entries(value)) {
        visit(child, childField(field, key), [...path, key], ofEntry(value, field, key, ofPlace));
      }
    } else {
      const suspicion = ofValue(value, field, ofPlace);
      if (suspicion === least || suspicion === "likely") found.push(path);
    }
  };
  visit(root, rootField, [], undefined);
  return found;
}

/** The program that a list of arguments is for. A container names it in `command`, or else runs its image's own. */
function programOf(root: unknown, path: Path, list: readonly unknown[]): string {
  const container = path.at(-1) === "args" ? valueAt(root, path.slice(0, -1)) : undefined;
  const candidates = [valueAt(container, ["command", 0]), list[0], childOf(container, "image")];
  const program = candidates.find((word): word is string => typeof word === "string" && !word.startsWith("-"));
  return /^[\w./-]*/.exec(program ?? "")?.[0] ?? "";
}

/** The item after `--password` in a list of arguments, and `-pPASSWORD` for a client that reads it so. */
function ofArgument(program: string, previous: unknown, item: unknown): Suspicion | undefined {
  if (typeof item !== "string" && typeof item !== "number") return undefined;
  const text = String(item);
  if (text.startsWith("-")) return hasSecret(`${program} ${text}`) ? "likely" : undefined;
  if (typeof previous !== "string" || !/^--?[\w.-]+$/.test(previous)) return undefined;
  if (hasSecret(`${program} ${previous}`)) return undefined;
  if (isSecretSetting(previous, text) || hasSecret(`${program} ${previous} ${text}`)) return "likely";
  return /^-[pa]$/.test(previous) && !/^[\d/.]/.test(text) ? "possible" : undefined;
}

/** Names that often hold a secret, but as often a setting or a reference. */
const DOUBTFUL_NAME =
  /(?:password|secret|token|key|credential)s$|(?:secret|credential|auth|cookie|jwt|seed|dsn|jaas\.config|cloud[-_]?init|user[-_]?data)$/i;

/** Keys that refer to a Secret and are not secret themselves, such as `name` under `secret`. */
const REFERENCE_KEY = /^(name|namespace|secretName|mountPath)$/;

function ofEntry(entries: Fields, field: Field | undefined, key: string, ofParent?: Suspicion): Suspicion | undefined {
  const declared = childField(field, key);
  // The keys of a declared map are the user's own, such as the names of Postgres parameters.
  if (declared && (field?.type !== "map" || declared.type === "object")) {
    return declared.facts.secret === "always" ? "likely" : undefined;
  }
  // A container's variable and an HTTP header are `{ name, value }`.
  const label = key === "value" ? (entries.name ?? entries.key) : key;
  const name = typeof label === "string" ? label : "";
  const value = entries[key];
  // An ExternalSecret, and many a chart, name a Secret's key so.
  if (key === "secretKey" && ("remoteRef" in entries || "secretName" in entries)) return "possible";
  const text = typeof value === "string" || typeof value === "number" ? String(value) : undefined;
  if (isSecretSetting(name, text) || misspellsSecret(field, key)) return "likely";
  return DOUBTFUL_NAME.test(name) || (ofParent && !REFERENCE_KEY.test(key)) ? "possible" : undefined;
}

function misspellsSecret(parent: Field | undefined, key: string): boolean {
  if (parent?.type !== "object") return false;
  const secrets = [...parent.fields].flatMap(([name, child]) => (holdsSecret(child) ? [name] : []));
  return nearest(key, secrets) !== undefined;
}

/** The only forms that are certainly harmless in a field that may hold a secret. */
const HARMLESS = [/^(#cloud-config)?\s*$/, /^https?:\/\/(?!.*[A-Za-z0-9]{20})[^\s@?#]+$/];

/** A URL with any user, or with a long random part anywhere. */
const DOUBTFUL_TEXT = /:\/\/[^\s/@]{1,500}@|https?:\/\/[^\s/]{1,300}\/\S{0,500}?[A-Za-z0-9]{24}/;

function ofValue(value: unknown, field: Field | undefined, ofPlace: Suspicion | undefined): Suspicion | undefined {
  if (value === "" || (typeof value !== "string" && typeof value !== "number")) return undefined;
  const text = String(value);
  if (field?.facts.secret === "optional") {
    if (hasSecret(text)) return "likely";
    return HARMLESS.some((form) => form.test(text)) ? undefined : "possible";
  }
  // This also catches a bare password written where a user's whole entry belongs.
  if (field && holdsSecret(field)) {
    return [field.default, ...Object.values(field.facts.defaultOn ?? {})].includes(value) ? undefined : "likely";
  }
  if (hasSecret(text)) return "likely";
  if (ofPlace) return isPlaceholder(text) ? "possible" : ofPlace;
  return DOUBTFUL_TEXT.test(text) ? "possible" : undefined;
}
