import { API_GROUP, API_VERSION } from "../../../core/platform/devspace";
import type { Kind } from "../../../core/platform/kind";
import type { Platform } from "../../../core/platform/releases";
import { type Field, fieldOf, isServed } from "../../../core/platform/schema/field";
import { CORE_GROUP } from "../helm-release";
import { PATCH_TYPES } from "./patch";

const READ = ["get", "list"];
const VERBS = ["create", "delete", ...READ, "patch", "update", "watch"];
const ANYTHING = { "x-kubernetes-preserve-unknown-fields": true };
const IDENTITY = "x-kubernetes-group-version-kind";

/** The documents in which the API describes itself, by path. */
export function discoveryDocuments(platform: Platform, kinds: readonly Kind[]): Map<string, object> {
  const applications = kinds.map(({ kind, plural }) => resource(kind, plural, VERBS));
  const core = [
    resource("TenantSecret", "tenantsecrets", READ),
    { ...resource("TenantNamespace", "tenantnamespaces", READ), namespaced: false },
  ];
  const openApiPath = `/openapi/v3/apis/${API_VERSION}`;
  return new Map([
    resourceList(API_VERSION, applications),
    resourceList(`${CORE_GROUP}/v1alpha1`, core),
    ["/openapi/v3", { paths: { [`apis/${API_VERSION}`]: { serverRelativeURL: openApiPath } } }],
    [openApiPath, openApi(platform, kinds)],
  ]);
}

function resource(kind: string, name: string, verbs: readonly string[]): object {
  return { name, singularName: kind.toLowerCase(), namespaced: true, kind, verbs };
}

function resourceList(groupVersion: string, resources: readonly object[]): [string, object] {
  return [`/apis/${groupVersion}`, { apiVersion: "v1", kind: "APIResourceList", groupVersion, resources }];
}

/** The kinds' schemas, and the patch operation from which kubectl learns how to validate and to apply. */
function openApi(platform: Platform, kinds: readonly Kind[]): object {
  const paths: Record<string, object> = {};
  const schemas: Record<string, object> = {};
  const patchTypes = [PATCH_TYPES.apply, PATCH_TYPES.json, PATCH_TYPES.merge];
  for (const { kind, plural, schema } of kinds) {
    const identity = { group: API_GROUP, version: "v1alpha1", kind };
    const patch = {
      [IDENTITY]: identity,
      parameters: [{ name: "fieldValidation", in: "query", schema: { type: "string" } }],
      requestBody: { content: Object.fromEntries(patchTypes.map((type) => [type, {}])) },
    };
    paths[`/apis/${API_VERSION}/namespaces/{namespace}/${plural}/{name}`] = { patch };
    schemas[`com.github.cozystack.cozystack.pkg.apis.apps.v1alpha1.${kind}`] = {
      [IDENTITY]: [identity],
      type: "object",
      properties: { spec: namesOnly(fieldOf(schema), platform), status: ANYTHING },
    };
  }
  return { openapi: "3.0.0", info: { title: "Sandbox", version: platform }, paths, components: { schemas } };
}

/** A schema that has the release's field names, and no types. */
function namesOnly(field: Field, platform: Platform): object {
  switch (field.type) {
    case "object": {
      const served = [...field.fields].filter(([, child]) => isServed(child, platform));
      return { properties: Object.fromEntries(served.map(([key, child]) => [key, namesOnly(child, platform)])) };
    }
    case "map":
      return { additionalProperties: namesOnly(field.item, platform) };
    case "list":
      return { items: namesOnly(field.item, platform) };
    default:
      return ANYTHING;
  }
}
