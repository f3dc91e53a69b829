import type { StateProps, TenantStackProps } from "cdktf-devspace";

/**
 * What differs between environments: the props of a stack, such as `tenant` and `allowDestroy`, and the sizes of its
 * services. What they all hold is in environment-stack.ts.
 */
export interface Environment extends Omit<TenantStackProps, "state"> {
  readonly database: { readonly replicas: number; readonly size: string };
}

export const STATE: StateProps = {
  bucket: "%BUCKET%",
  // endpoint: "https://s3.example.com", // for a store other than AWS
};

/** One stack for each entry, which CI deploys in this order. `protect: false` lets a deploy or `destroy` delete data. */
export const ENVIRONMENTS: Record<string, Environment> = {
  dev: { tenant: "%TENANT%", protect: false, database: { replicas: 1, size: "10Gi" } },
  // prod: { tenant: "tenant-acme-prod", protect: true, database: { replicas: 2, size: "50Gi" } },
};
