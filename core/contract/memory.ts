import type { Undone } from "./rollback";

/** What the guard keeps in the state from one deploy to the next. It holds no secret, and is stored: see format.ts. */
export interface Memory {
  /**
   * The entries that deploys have used up: all of `adopt`, and the `allowDestroy` entries for data inside an object.
   * Each maps to the uid of the object that the deploy took over, or to empty text.
   */
  readonly used: Readonly<Record<string, string>>;
  /** The uids of the objects that the stack has forgotten, and whose annotations still name it. */
  readonly forgotten: readonly string[];
  /** The last deploy that passed the gate. */
  readonly lastDeploy?: DeployRecord;
  /** What rollbacks have taken back, for as long as a deploy may bring it back unawares. */
  readonly rolledBack?: readonly RolledBack[];
  /** Left out once all that the last deploy did has been seen to take effect. */
  readonly rollout?: Rollout;
}

/** What a gate has let through. */
export interface Rollout {
  readonly id: string;
  /** The text of a `Baseline`. */
  readonly baseline: string;
  /** The uid of each tenant object that is deleted, by key. */
  readonly deleted: Readonly<Record<string, string>>;
  /** By key and field, a hash of the value with which the object last ran, where going back to it is otherwise refused. */
  readonly lastGood: Readonly<Record<string, Readonly<Record<string, string>>>>;
}

/** Who runs a deploy, and from which code. What cannot be found out is left out. */
export interface Deployer {
  readonly by: string;
  readonly commit?: string;
  readonly hasUncommittedChanges?: boolean;
  /** The link to the CI run. */
  readonly ciRun?: string;
}

export interface DeployRecord extends Deployer {
  /** The same as its rollout's. */
  readonly id: string;
  /** RFC 3339, in UTC. */
  readonly at: string;
  /** For a rollback, the revision that it put back. */
  readonly rollbackTo?: number;
}

export type RolledBack = Undone & Pick<DeployRecord, "by" | "at">;
