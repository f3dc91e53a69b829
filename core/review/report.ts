import type { Action } from "../terraform/subject";
import type { Exemption } from "../contract/exemption";
import type { Finding } from "../guard/finding";
import type { Unready } from "../guard/verdict";
import type { Footprint } from "../platform/sizing/sizes";

// A report is plain data with no secret in it. `diff --format json` prints it as it is, so it is a public format.

export interface FieldChange {
  /** `spec.topics[orders].partitions` */
  readonly path: string;
  /** Left out where the field is added. */
  readonly before?: unknown;
  /** Left out where the field is removed. */
  readonly after?: unknown;
  /** `before` and `after` are the names of a list's items, whose order has changed. */
  readonly reordered?: true;
}

export interface ObjectChange {
  /** The object's key: `Postgres/app-db`. */
  readonly object: string;
  /** `adopt` takes an object that exists into the stack. */
  readonly action: Action | "adopt";
  readonly note?: string;
  readonly fields: readonly FieldChange[];
}

/** A Terraform resource or output that is not one of the stack's objects. */
export interface ResourceChange {
  readonly address: string;
  readonly action: Action | "import" | "move";
}

/** What happens to a `HelmChart` beside its objects. */
export interface ChartChange {
  /** `namespace/name` */
  readonly release: string;
  /** `create` where the state has no earlier values, so that all of them are listed. */
  readonly action: "create" | "update";
  readonly values: readonly FieldChange[];
  /** Whether its hooks run before its objects are applied, after that, or both. */
  readonly hooks: readonly ("pre" | "post")[];
}

/** An exemption from a policy that a deploy adds, rewords or ends. */
export interface ExemptionChange extends Exemption {
  readonly action: "create" | "update" | "destroy";
}

export interface ObjectRisk extends Finding {
  /** Set on each `destroys` risk of a deploy, and on an upgrade that it backs up for. */
  readonly backup?: SafetyNet;
  /** The app's bindings that hold a password which this changes. */
  readonly bindings?: readonly { readonly stack: string; readonly name: string }[];
}

/** What there is to restore an object from. */
export interface SafetyNet {
  /** `unknown` where the backups cannot be read. */
  readonly state: "taken" | "none" | "unknown";
  /** The name and the time of the newest good Backup, where one was taken. */
  readonly name?: string;
  readonly takenAt?: string;
  /** Set where the deploy takes a new backup before it writes. */
  readonly takenFirst?: true;
  readonly message: string;
}

/** `before` is what was last deployed, and `after` what is live. */
export interface DriftedField extends FieldChange {
  /** What the next deploy does with the live value. */
  readonly deploy: "reverts" | "overwrites" | "keeps" | "conflicts";
}

export interface Drift {
  readonly object: string;
  readonly event: "edited" | "deleted" | "deleting" | "recreated";
  readonly fields: readonly DriftedField[];
}

/** In cores and bytes. */
export interface Estimate {
  readonly resource: keyof Footprint;
  readonly before: number;
  readonly after: number;
  readonly quota?: { readonly used: number; readonly limit: number };
}

export interface Report {
  readonly stack: string;
  readonly tenant: string;
  /** Set for a workload stack. */
  readonly cluster?: { readonly name: string; readonly exists: boolean };
  /** Set where two revisions are compared. */
  readonly revisions?: { readonly from: number; readonly to: number };
  /** Whether a deploy has anything to do or to say: a change, drift, a refusal, or an object that is not ready. */
  readonly hasChanges: boolean;
  /** Whether protection refuses the deploy. */
  readonly refused: boolean;
  /** The `allowDestroy` line that would allow the refused losses. */
  readonly allowDestroy?: string;
  /** Worst first. */
  readonly risks: readonly ObjectRisk[];
  readonly changes: readonly ObjectChange[];
  readonly resources: readonly ResourceChange[];
  /** Left out where none changes. */
  readonly exemptions?: readonly ExemptionChange[];
  /** Left out where no chart's values change and no hook runs. */
  readonly charts?: readonly ChartChange[];
  /** Set where the deploy upgrades a state that an earlier release has stored. That cannot be undone. */
  readonly newStateFormat?: number;
  readonly drift: readonly Drift[];
  /** What a deploy would wait for. Left out where all is ready. */
  readonly unready?: readonly Unready[];
  /** Empty for a workload stack. */
  readonly estimate: readonly Estimate[];
  readonly warnings: readonly string[];
  /** Identifies what a deploy would do, for `deploy --expect`. Left out where two revisions are compared. */
  readonly digest?: string;
}
