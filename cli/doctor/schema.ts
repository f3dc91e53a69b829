import { findKind, isKindServed, KINDS } from "../../platform/catalogue";
import { API_GROUP, API_VERSION } from "../../platform/devspace";
import type { Kind } from "../../platform/kind";
import { type Platform, PLATFORMS } from "../../platform/releases";
import { compareSchema } from "../../platform/schema/compare";
import { childOf, formatPath, isFields, isList, valueAt } from "../../platform/values";
import { countOf } from "../../platform/wording";
import type { Kubectl } from "../cluster/kubectl";
import { ignoring } from "../cluster/managed-cluster";
import { PLATFORM_MODULES, type TenantKind } from "../cluster/tenant-kinds";
import { ok, type Outcome, skipped, warning } from "./finding";

export async function checkSchema(
  kubectl: Kubectl,
  platform: Platform,
  served: readonly TenantKind[],
): Promise<Outcome> {
  if (served.length === 0) return skipped("needs kinds");
  const kinds = served.map(({ kind }) => kind);
  const document = await kubectl.get(`/openapi/v3/apis/${API_VERSION}`).catch(ignoring(/\((NotFound|Forbidden)\)/));
  return document === undefined ? skipped("the cloud does not publish it") : judgeSchema(document, platform, kinds);
}

/** The platform that fits is the one with the fewest differences, and of equals the stack's own. */
export function judgeSchema(document: unknown, platform: Platform, served: readonly string[]): Outcome {
  const specs = specSchemas(document);
  const own = { platform, details: differences(specs, platform, served) };
  const best = PLATFORMS.map((other) => ({ platform: other, details: differences(specs, other, served) })).reduce(
    (fittest, other) => (other.details.length < fittest.details.length ? other : fittest),
    own,
  );
  const { details } = best;
  const butFor = details.length > 0 ? `, but for ${countOf(details.length, "difference")}` : "";
  if (best !== own) {
    const cause = `the stack has platform "${platform}", and "${best.platform}" fits the cloud${butFor}`;
    return { ...warning({ cause, remedy: `give the stack platform: "${best.platform}"` }), details };
  }
  if (details.length === 0) return ok(`platform "${platform}" fits the cloud`);
  const remedy =
    "send what only the cloud's schema has with override or TenantObject, and avoid what only the model has";
  return { ...warning({ cause: `platform "${platform}" fits the cloud${butFor}`, remedy }), details };
}

function differences(specs: ReadonlyMap<string, unknown>, platform: Platform, served: readonly string[]): string[] {
  const modelled = KINDS.filter((kind) => isKindServed(kind, platform));
  const unmodelled = served.filter((name) => {
    const kind = findKind(name);
    return !PLATFORM_MODULES.includes(name) && !(kind && modelled.includes(kind));
  });
  return [
    ...unmodelled.map((name) => `${name} is served, but not in the model`),
    ...modelled.flatMap((kind) =>
      served.includes(kind.kind)
        ? fieldDifferences(kind, specs.get(kind.kind), platform)
        : [`${kind.kind} is in the model, but not served`],
    ),
  ];
}

function fieldDifferences(kind: Kind, schema: unknown, platform: Platform): string[] {
  // A schema without types, such as the sandbox's, tells only which fields there are.
  const isNamesOnly = childOf(schema, "type") === undefined;
  return compareSchema(kind, schema, platform)
    .filter(({ aspect }) => !isNamesOnly || aspect !== "required")
    .map(({ path, message }) => `${kind.kind} ${formatPath(["spec", ...path])}: ${message}`);
}

/** The schema of each kind's spec. A schema names its kind in an extension, or else at the end of its own name. */
function specSchemas(document: unknown): Map<string, unknown> {
  const schemas = valueAt(document, ["components", "schemas"]);
  const specs = Object.entries(isFields(schemas) ? schemas : {}).flatMap(([name, schema]): [string, unknown][] => {
    const identities = childOf(schema, "x-kubernetes-group-version-kind");
    const identity = isList(identities) ? identities.find((one) => childOf(one, "group") === API_GROUP) : undefined;
    const kind = childOf(identity, "kind") ?? /\.apps\.v1alpha1\.(\w+)$/.exec(name)?.[1];
    return typeof kind === "string" ? [[kind, valueAt(schema, ["properties", "spec"])]] : [];
  });
  return new Map(specs);
}
