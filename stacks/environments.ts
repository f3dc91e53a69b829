import type { Policy, StateProps } from "../constructs";
import { nothingPublic, replicated, storageBudget } from "./policies";

/** What differs between environments. What they all hold is in environment-stack.ts. */
export interface Environment {
  /** The namespace in your issued kubeconfig. Each environment needs its own. */
  readonly tenant: string;
  /** `false` lets a deploy or `cdktf destroy` delete data. */
  readonly protect: boolean;
  /** Keys of what has left the code and may be destroyed: see docs/protection.md. */
  readonly allowDestroy?: readonly string[];
  /** The house rules: see policies.ts. */
  readonly policies: readonly Policy[];
  readonly database: { readonly replicas: number; readonly size: string };
  readonly brokers: number;
  readonly nodes: { readonly min: number; readonly max: number };
  /** Backs the database up every night with this BackupClass: see docs/backups.md. */
  readonly backupClass?: string;
  /** Adds the stack `<name>-workloads`, with what workloads.ts puts into the cluster. */
  readonly workloads?: boolean;
}

// To adopt this project, put your own bucket, tenants and backup class here.

export const STATE: StateProps = { bucket: "acme-state", endpoint: "https://s3.example.com" };

const EVERYWHERE = [nothingPublic, storageBudget(1000)];
const IN_PROD = [...EVERYWHERE, replicated];

// prettier-ignore
export const ENVIRONMENTS: Record<string, Environment> = {
  dev:     { tenant: "tenant-acme-dev",     protect: false, policies: EVERYWHERE, database: { replicas: 1, size: "10Gi" },  brokers: 1, nodes: { min: 1, max: 2 } },
  staging: { tenant: "tenant-acme-staging", protect: true,  policies: EVERYWHERE, database: { replicas: 2, size: "20Gi" },  brokers: 3, nodes: { min: 1, max: 3 } },
  prod:    { tenant: "tenant-acme-prod",    protect: true,  policies: IN_PROD,    database: { replicas: 3, size: "100Gi" }, brokers: 3, nodes: { min: 2, max: 5 }, backupClass: "operator-backups", workloads: true },
};
