import { Discovery } from "../../client/api/discovery";
import { ignoring } from "../../client/api/failures";
import type { Kubectl } from "../../client/api/kubectl";
import { locate, patchObject } from "../../client/api/stack-objects";
import { countOf, listOf } from "../../core/basics/wording";
import { CRD, versionOf } from "../../core/kubernetes/built-in-kinds";
import {
  type Definition,
  definitionOf,
  droppedVersions,
  servedVersions,
  storageVersion,
} from "../../core/kubernetes/definition";
import { managedFieldsOf } from "../../core/kubernetes/field-set";
import type { LiveObject } from "../../core/kubernetes/live-object";

/**
 * The API refuses a CRD that drops a version which objects may still be stored in. This retires such versions as
 * Kubernetes prescribes: it rewrites every object, and then updates `storedVersions`.
 */
export async function retireDroppedVersions(
  kubectl: Kubectl,
  crd: LiveObject,
  declared: Definition,
  report: (line: string) => void,
): Promise<void> {
  const live = definitionOf(crd);
  if (!live) return;
  const [dropped, [served], stored] = [droppedVersions(live, declared), servedVersions(live), storageVersion(live)];
  if (dropped.length === 0 || served === undefined || stored === undefined) return;

  const discovery = new Discovery(kubectl);
  const { items } = await kubectl.get<{ items: LiveObject[] }>(`/apis/${live.group}/${served}/${live.names.plural}`);
  for (const object of items) {
    const patch = moveManagedFields(object, dropped, `${live.group}/${stored}`);
    await patchObject(kubectl, object, patch, discovery).catch(ignoring("absent"));
  }
  await kubectl.patch(`${await locate(kubectl, crd, discovery)}/status`, { status: { storedVersions: [stored] } });
  const name = crd.metadata.name;
  report(`${CRD}/${name}: stored ${countOf(items.length, "object")} as ${stored}, to drop ${listOf(dropped, "and")}`);
}

/** The JSON patch that moves managedFields off the dropped versions, which would fail every server-side apply. */
function moveManagedFields(object: LiveObject, dropped: readonly string[], successor: string): object[] {
  return managedFieldsOf(object).flatMap((entry, index) => {
    const path = `/metadata/managedFields/${index}/apiVersion`;
    if (!dropped.includes(versionOf(entry.apiVersion))) return [];
    return [
      { op: "test", path, value: entry.apiVersion },
      { op: "replace", path, value: successor },
    ];
  });
}
