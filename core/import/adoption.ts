import { PLAN } from "../platform/backups/api";
import { findKind, isKindServed } from "../platform/catalogue";
import { asWritten } from "../contract/annotations";
import type { LiveObject } from "../kubernetes/live-object";
import { objectKey } from "../contract/keys";
import type { Platform } from "../platform/releases";
import { fieldOf } from "../platform/schema/field";
import { type Fields, isFields, type Path } from "../basics/values";
import { withoutServerDefaults } from "./defaults";
import { claimName, snakeCase } from "./names";
import { planDeclaration } from "./plan";
import { SecretVariable, withSecretVariables } from "./secrets";
import { withoutTokenKeys } from "./token-text";
import { type Declaration, type Override, overridesFor, typedDeclaration } from "./typed-props";

/** The stack that the objects are imported into. */
export interface Destination {
  readonly tenant: string;
  readonly platform: Platform;
  /** The construct ids and Terraform variables that the stack already uses. */
  readonly ids: readonly string[];
  readonly variables: readonly string[];
}

/** How one object is declared in code. */
export interface Adoption extends Declaration {
  readonly key: string;
  readonly kind: string;
  readonly name: string;
  readonly labels?: Fields;
  readonly annotations?: Fields;
  /** Why only `TenantObject` can declare the object, if so. `props` is then the object's spec. */
  readonly whyUntyped?: string;
  readonly variables: readonly SecretVariable[];
}

/** Declarations that reproduce each live object unchanged. Names, labels and annotations must already be valid. */
export function adoptionsOf(objects: readonly LiveObject[], destination: Destination): Adoption[] {
  const takenVariables = new Set(destination.variables);
  return objects.map((object) => {
    const { name } = object.metadata;
    const variables: SecretVariable[] = [];
    const variableUnder = (root: Path) => (path: Path) => {
      const place = path.filter((key) => key !== "users");
      const variable = claimName(takenVariables, snakeCase(object.kind.toLowerCase(), name, ...place));
      variables.push(new SecretVariable(variable, [...root, ...path]));
      return variables.at(-1) as SecretVariable;
    };
    const { labels, annotations } = asWritten(object).metadata as Fields;
    const declaration = declarationOf(object, objects, destination, variableUnder(["spec"]));
    const masked = withSecretVariables(annotations ?? {}, undefined, variableUnder(["metadata", "annotations"]));
    const identity = { key: objectKey(object.kind, name), kind: object.kind, name };
    return { ...identity, ...declaration, labels: ifAny(labels), annotations: ifAny(masked), variables };
  });
}

function declarationOf(
  object: LiveObject,
  others: readonly LiveObject[],
  { tenant, platform }: Destination,
  variableAt: (path: Path) => SecretVariable,
): Declaration & Pick<Adoption, "whyUntyped"> {
  const kind = findKind(object.kind);
  const whole = object.spec ?? {};
  const isTyped = kind !== undefined && isKindServed(kind, platform);
  const plain = isTyped ? withoutServerDefaults(kind, { ...object, spec: whole }, platform) : whole;
  const spec = withSecretVariables(plain, kind && fieldOf(kind.schema), variableAt) as Fields;
  const written = withoutTokenKeys(spec);

  const typed = isTyped
    ? typedDeclaration({ kind, name: object.metadata.name, tenant, platform, plain }, spec, written)
    : object.kind === PLAN
      ? planDeclaration(object, others, platform)
      : `platform ${platform} has no class for this kind`;
  if (typeof typed !== "string")
    return { props: typed.props, overrides: typed.overrides.flatMap(withTokenKeysInPaths) };
  return { props: written, overrides: overridesFor(written, spec).flatMap(withTokenKeysInPaths), whyUntyped: typed };
}

function withTokenKeysInPaths(override: Override): Override[] {
  const value = withoutTokenKeys(override.value);
  return [{ ...override, value }, ...overridesFor(value, override.value, override.path).flatMap(withTokenKeysInPaths)];
}

function ifAny(tags: unknown): Fields | undefined {
  return isFields(tags) && Object.keys(tags).length > 0 ? tags : undefined;
}
