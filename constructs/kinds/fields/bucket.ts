// Generated from core/platform/kinds/ by scripts/fields.ts. Do not edit.

import type { IResolvable } from "cdktf";

/** The fields of the spec of a Bucket. */
export type BucketFields = {
  /** Locks every object for 365 days, which nobody can shorten, and keeps the bucket after its deletion. Fixed once it exists. @default false */
  readonly locking?: boolean | IResolvable;
  /** A pool of the tenant's SeaweedFS; its default one when empty. Fixed once the bucket exists. @default "" */
  readonly storagePool?: string | IResolvable;
  /** Who gets keys, by name. With none, nobody can use the bucket. @default {} */
  readonly users?: Readonly<Record<string, BucketUser>>;
};

/** One entry of `users`. Who gets keys, by name. With none, nobody can use the bucket. */
export type BucketUser = {
  /** Gives the user keys that only read. Off when left out. @default not set */
  readonly readonly?: boolean | IResolvable;
};
