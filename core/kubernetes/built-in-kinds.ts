/** Kinds by API group. A star marks a cluster-scoped kind. */
const KINDS_BY_GROUP: Readonly<Record<string, string>> = {
  "": `ConfigMap Endpoints LimitRange *Namespace *Node *PersistentVolume PersistentVolumeClaim Pod PodTemplate
    ReplicationController ResourceQuota Secret Service ServiceAccount`,
  "admissionregistration.k8s.io": `*MutatingAdmissionPolicy *MutatingAdmissionPolicyBinding *MutatingWebhookConfiguration
    *ValidatingAdmissionPolicy *ValidatingAdmissionPolicyBinding *ValidatingWebhookConfiguration`,
  "apiextensions.k8s.io": "*CustomResourceDefinition",
  "apiregistration.k8s.io": "*APIService",
  apps: "ControllerRevision DaemonSet Deployment ReplicaSet StatefulSet",
  autoscaling: "HorizontalPodAutoscaler",
  batch: "CronJob Job",
  "certificates.k8s.io": "*CertificateSigningRequest *ClusterTrustBundle",
  "coordination.k8s.io": "Lease",
  "discovery.k8s.io": "EndpointSlice",
  "flowcontrol.apiserver.k8s.io": "*FlowSchema *PriorityLevelConfiguration",
  "networking.k8s.io": "Ingress *IngressClass *IPAddress NetworkPolicy *ServiceCIDR",
  "node.k8s.io": "*RuntimeClass",
  policy: "PodDisruptionBudget",
  "rbac.authorization.k8s.io": "*ClusterRole *ClusterRoleBinding Role RoleBinding",
  "resource.k8s.io": "*DeviceClass ResourceClaim ResourceClaimTemplate *ResourceSlice",
  "scheduling.k8s.io": "*PriorityClass",
  "storage.k8s.io": "*CSIDriver *CSINode CSIStorageCapacity *StorageClass *VolumeAttachment *VolumeAttributesClass",
};

export interface BuiltInKind {
  readonly group: string;
  readonly isNamespaced: boolean;
}

/** Kubernetes' own kinds. Their `allowDestroy` keys omit the group, so adding a kind here changes a stored format. */
export const BUILT_IN_KINDS: ReadonlyMap<string, BuiltInKind> = new Map(
  Object.entries(KINDS_BY_GROUP).flatMap(([group, kinds]) =>
    kinds.split(/\s+/).map((kind) => [kind.replace("*", ""), { group, isNamespaced: !kind.startsWith("*") }] as const),
  ),
);

export const CRD = "CustomResourceDefinition";

export interface ObjectType {
  readonly apiVersion: string;
  readonly kind: string;
}

export function groupOf(apiVersion: string): string {
  return apiVersion.slice(0, Math.max(0, apiVersion.indexOf("/")));
}

export function versionOf(apiVersion: string): string {
  return apiVersion.slice(apiVersion.indexOf("/") + 1);
}

/** `Deployment` for one of Kubernetes' own kinds and `Certificate.cert-manager.io` for any other, whatever the version. */
export function qualifiedKind({ apiVersion, kind }: ObjectType): string {
  const group = groupOf(apiVersion);
  return group === "" || BUILT_IN_KINDS.get(kind)?.group === group ? kind : `${kind}.${group}`;
}

export function builtInKind(type: ObjectType): BuiltInKind | undefined {
  const known = BUILT_IN_KINDS.get(type.kind);
  return known?.group === groupOf(type.apiVersion) ? known : undefined;
}

/** A kind as a cluster serves it. */
export interface ServedKind extends ObjectType {
  readonly plural: string;
  readonly isNamespaced: boolean;
}
