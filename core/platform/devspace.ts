export const API_GROUP = "apps.cozystack.io";
export const API_VERSION = `${API_GROUP}/v1alpha1`;

/** The cloud as its guide for tenants documents it. */
export const DEVSPACE = {
  server: "https://api.devspace.cloupard.io:443",
  issuer: "https://keycloak.devspace.cloupard.io/realms/cozy",
  clientId: "kubernetes",
  kubeconfig: "~/.kube/devspace.yaml",
  clusterDomain: "cozy.local",
} as const;

/** Kinds that are served beside the applications, and whose objects belong to the tenant's own chart. */
export const PLATFORM_MODULES = ["BootBox", "Etcd", "Gateway", "Info", "Ingress", "Monitoring", "SeaweedFS"];
