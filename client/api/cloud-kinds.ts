import { readCloudField } from "../../core/platform/cloud/cloud-field";
import { type CloudKind, parseCloudKind, specSchemas } from "../../core/platform/cloud/cloud-kind";
import { hasChart } from "../../core/platform/groups";
import { ignoring } from "./failures";
import type { Kubectl } from "./kubectl";
import type { ServedKind } from "../../core/kubernetes/built-in-kinds";

const DEFINITIONS = "/apis/cozystack.io/v1alpha1/applicationdefinitions";

/**
 * The served applications with their schemas, in alphabetical order. The schemas come from the ApplicationDefinitions,
 * which only dashboard users may read, or else from the API's OpenAPI `document`.
 */
export async function readCloudKinds(
  kubectl: Kubectl,
  served: readonly ServedKind[],
  document: unknown,
): Promise<CloudKind[]> {
  const list = await kubectl.get<{ items: unknown[] }>(DEFINITIONS).catch(ignoring("unserved", "forbidden"));
  const defined = (list?.items ?? []).flatMap((definition) => parseCloudKind(definition) ?? []);
  const published = specSchemas(document);
  return served
    .filter(({ kind }) => hasChart(kind))
    .toSorted((a, b) => (a.kind < b.kind ? -1 : 1))
    .map(
      ({ kind, plural }) =>
        defined.find((one) => one.kind === kind) ?? {
          kind,
          plural,
          prefix: "",
          spec: readCloudField(published.get(kind)),
        },
    );
}
