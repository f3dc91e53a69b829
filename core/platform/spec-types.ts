import type { z } from "zod";
import type * as declarations from "./kinds";

type Declared = (typeof declarations)[keyof typeof declarations];

type Frozen<T> = T extends object ? { readonly [Key in keyof T]: Frozen<T[Key]> } : T;

/** The type of each kind's spec with its defaults filled in. */
export type Specs = {
  readonly [Kind in Declared as Kind["kind"]]: Frozen<z.output<Kind["schema"]>>;
} & {
  /** What a `BackupPlan` sends. */
  readonly Plan: Frozen<{
    applicationRef: { kind: string; name: string };
    backupClassName: string;
    schedule: { cron: string };
  }>;
};
