import { childField, type Field, holdsSecret } from "../schema/field";
import { Deferred, isFields, isList, mapValues, type Path } from "../values";
import { nearest } from "../wording";

/** Stands where a manifest had a secret. It does not hold the value, so that nothing can print it. */
export class SecretVariable extends Deferred {
  readonly isSecret = true;

  constructor(
    readonly name: string,
    /** From the manifest's root. */
    readonly path: Path,
  ) {
    super();
  }
}

const SECRET_WORD =
  "passw(?:or)?d|passphrase|secret|token|(?:api|access|account|private|secret|license)[-_.]?key(?:[-_]?id)?";

/** `adminPassword` and `api-token`, but not `secretName` or `password_encryption`. */
const SECRET_KEY = new RegExp(
  `(?:${SECRET_WORD}|credential|authorization|jaas\\.config|cloud[-_]?init|user[-_]?data|tls\\.key)s?$`,
  "i",
);

const SECRET_TEXT = [
  /PRIVATE KEY-----/,
  /:\/\/[^\s/@]+@/,
  /[?&](?:[\w-]{0,20}(?:signature|credential)|sig|key|auth)=/i,
  // An assignment in a script, a configuration file or a URL's query.
  new RegExp(`(?:${SECRET_WORD})["']? ?[:=] ?\\S`, "i"),
];

/** Of the fields that may hold a secret, only these forms surely do not. */
const HARMLESS = [/^(#cloud-config)?\s*$/, /^https?:\/\/(?!.*[A-Za-z0-9]{20})[^\s@?#]+$/];

/**
 * A copy with a variable in place of each secret. The model says which of its fields are secrets. Where it knows
 * nothing, as in free-form values and unknown kinds, the key and the text decide, and doubt counts as a secret.
 */
export function withSecretVariables(
  root: unknown,
  rootField: Field | undefined,
  variableAt: (path: Path) => SecretVariable,
): unknown {
  const visit = (value: unknown, field: Field | undefined, path: Path, isSuspect: boolean): unknown => {
    if (isList(value))
      return value.map((item, index) => visit(item, childField(field, index), [...path, index], isSuspect));
    if (!isFields(value)) return isSecret(value, field, isSuspect) ? variableAt(path) : value;
    return mapValues(value, (child, key) => {
      const declared = childField(field, key);
      const isUnderSecret = isSuspect && !REFERENCE_KEY.test(key);
      const suspected = declared
        ? declared.facts.secret === "always"
        : isUnderSecret || SECRET_KEY.test(key === "value" ? nameIn(value) : key) || misspellsSecret(field, key);
      return visit(child, declared, [...path, key], suspected);
    });
  };
  return visit(root, rootField, [], false);
}

/** Under a key such as `secret`, these point at one and are none. */
const REFERENCE_KEY = /^(name|namespace|secretName|mountPath)$/;

/** A variable of a container is `{ name, value }`. */
function nameIn({ name }: Readonly<Record<string, unknown>>): string {
  return typeof name === "string" ? name : "";
}

function misspellsSecret(parent: Field | undefined, key: string): boolean {
  const secrets = parent?.type === "object" ? [...parent.fields].filter(([, child]) => holdsSecret(child)) : [];
  return (
    nearest(
      key,
      secrets.map(([name]) => name),
    ) !== undefined
  );
}

function isSecret(value: unknown, field: Field | undefined, isSuspect: boolean): boolean {
  if (value === "" || value === null || typeof value === "boolean") return false;
  if (field?.facts.secret === "optional")
    return typeof value !== "string" || !HARMLESS.some((form) => form.test(value));
  // Also a lone value where a user's entry belongs.
  if (field && holdsSecret(field))
    return ![field.default, ...Object.values(field.facts.defaultOn ?? {})].includes(value);
  return isSuspect || (typeof value === "string" && SECRET_TEXT.some((form) => form.test(value)));
}
