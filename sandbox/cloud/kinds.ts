import { setTimeout as sleep } from "node:timers/promises";
import { kindsOf } from "../../platform/catalogue";
import { API_GROUP } from "../../platform/devspace";
import type { Platform } from "../../platform/releases";
import { type Field, fieldOf, isServed } from "../../platform/schema/field";
import type { ApiClient, Manifest } from "../api-client";

export const CORE_GROUP = "core.cozystack.io";
const VERSION = "v1alpha1";
const ANYTHING = { "x-kubernetes-preserve-unknown-fields": true };
const DISCOVERY_INTERVAL_MS = 50;

/** Serves the platform's kinds as CRDs, and resolves when discovery lists them all. */
export async function installKinds(api: ApiClient, platform: Platform): Promise<void> {
  const ready = '.status.conditions[?(@.type=="Ready")]';
  const definitions = [
    definition(CORE_GROUP, "TenantSecret", "tenantsecrets", {}),
    ...kindsOf(platform).map(({ kind, plural, schema }) =>
      definition(API_GROUP, kind, plural, {
        schema: rootSchema({ spec: namesOnly(fieldOf(schema), platform), status: ANYTHING }),
        subresources: { status: {} },
        additionalPrinterColumns: [
          { name: "Ready", type: "string", jsonPath: `${ready}.status` },
          { name: "Age", type: "date", jsonPath: ".metadata.creationTimestamp" },
          { name: "Version", type: "string", jsonPath: ".status.version" },
        ],
      }),
    ),
  ];
  await Promise.all(definitions.map((manifest) => api.apply(manifest)));

  const discovered = async (group: string): Promise<string[]> => {
    const found = await api.find<{ resources: { name: string }[] }>(`/apis/${group}/${VERSION}`);
    return found?.resources.map(({ name }) => `${name}.${group}`) ?? [];
  };
  for (;;) {
    const names = [...(await discovered(API_GROUP)), ...(await discovered(CORE_GROUP))];
    if (definitions.every(({ metadata }) => names.includes(metadata.name))) return;
    await sleep(DISCOVERY_INTERVAL_MS);
  }
}

function definition(group: string, kind: string, plural: string, version: object): Manifest {
  return {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: `${plural}.${group}` },
    spec: {
      group,
      scope: "Namespaced",
      names: { kind, plural },
      versions: [{ name: VERSION, served: true, storage: true, schema: rootSchema({}), ...version }],
    },
  };
}

function rootSchema(properties: object): object {
  return { openAPIV3Schema: { type: "object", ...ANYTHING, properties } };
}

/** A schema that publishes the release's field names, yet has no type to refuse a value and keeps nulls. */
function namesOnly(field: Field, platform: Platform): object {
  const open = { ...ANYTHING, nullable: true };
  switch (field.type) {
    case "object": {
      const served = [...field.fields].filter(([, child]) => isServed(child, platform));
      return {
        ...open,
        properties: Object.fromEntries(served.map(([key, child]) => [key, namesOnly(child, platform)])),
      };
    }
    case "map":
      return { ...open, additionalProperties: namesOnly(field.item, platform) };
    case "list":
      return { ...open, items: namesOnly(field.item, platform) };
    default:
      return open;
  }
}
