import { type Fields, isFields, isList, type Path, valueAt, withValueAt } from "../basics/values";
import { CRD, type ObjectType, qualifiedKind } from "../kubernetes/built-in-kinds";

/** Asks cert-manager, or another injector, to write the object's CA bundle. */
const INJECTS = /\/inject-(ca-from|ca-from-secret|apiserver-ca|cabundle)$/;

/** Nothing, or the line feed that kubebuilder writes for nothing. */
const PLACEHOLDERS: readonly unknown[] = [null, "", "Cg==", "\n"];

/** A manifest without the fields that it only leaves for a controller to fill. Sending those would conflict with the controller. */
export function withoutControllerFields(type: ObjectType, manifest: Fields): Fields {
  return controllerFields(qualifiedKind(type), manifest)
    .filter((path) => valueAt(manifest, path) !== undefined)
    .reduce((rest, path) => withValueAt(rest, path, undefined) as Fields, manifest);
}

function controllerFields(kind: string, manifest: Fields): Path[] {
  const isEmpty = (path: Path): boolean => {
    const value = valueAt(manifest, path);
    return PLACEHOLDERS.includes(value) || (isList(value) && value.length === 0);
  };
  switch (kind) {
    case "ClusterRole":
      return manifest.aggregationRule ? [["rules"]] : [];
    case "ServiceAccount":
      return [["secrets"], ["imagePullSecrets"]].filter(isEmpty);
    case "PersistentVolumeClaim":
      return [["spec", "volumeName"]].filter(isEmpty);
    default: {
      const annotations = valueAt(manifest, ["metadata", "annotations"]);
      const isInjected = Object.entries(isFields(annotations) ? annotations : {}).some(
        ([key, value]) => INJECTS.test(key) && value && value !== "false",
      );
      return caBundles(kind, manifest).filter((path) => isInjected || isEmpty(path));
    }
  }
}

function caBundles(kind: string, { webhooks }: Fields): Path[] {
  if (kind === "APIService") return [["spec", "caBundle"]];
  if (kind === CRD) return [["spec", "conversion", "webhook", "clientConfig", "caBundle"]];
  if (!kind.endsWith("WebhookConfiguration") || !isList(webhooks)) return [];
  return webhooks.map((_webhook, index) => ["webhooks", index, "clientConfig", "caBundle"]);
}
