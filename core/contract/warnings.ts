import { WARNINGS as KIND_WARNINGS } from "../platform/kinds/common/warnings";

/** The warnings that do not come from a kind. Apps name them in `acknowledge`, so an id never changes. */
const OTHER_WARNINGS = {
  "claims-deleted-on-scale": "A StatefulSet deletes a pod's volumes when it is scaled down.",
  "default-namespace": "A workload names no namespace, so it goes to `default`.",
  "duplicate-object": "`validate` found the same object in two files, which may be for different tenants.",
  "helm-capabilities": "A chart asks for an API whose CRD the code declares after the chart.",
  "helm-hooks": "A chart has delete hooks, which never run.",
  "helm-lookup": "A chart calls `lookup`, which finds nothing.",
  "helm-random": "A chart generates passwords and also hashes one, so the hash cannot follow a new password.",
  "kubeconfig-without-ca": "The issued kubeconfig gives no CA, so `TF_VAR_cluster_ca_data` must be set.",
  "late-wal-archive": "A Postgres archives no WAL until its first backup, which may then not restore.",
  "literal-secret": "Text in the code looks like a secret. Synth fails until it is a `Secret`, or is acknowledged.",
  "login-not-cached": "A flag in `extraArgs` makes kubelogin miss the token that `login` cached.",
  "no-chart-rules": "A kind or a field comes from `generate`, so only the cloud's schema checks it.",
  "old-form": "`validate` found a manifest that `convert` would upgrade.",
  "schedule-zone": "A BackupPlan's schedule names a time zone, which the platform is unlikely to know.",
  "tenant-module": "`validate` found one of a Tenant's modules, such as `Monitoring`, whose spec it does not check.",
  "unknown-warning": "`acknowledge` was given an id that no warning has.",
  "unlocked-chart": "In CI, a published chart had no entry in `charts.lock.json`.",
  "unlocked-state": "The state is not locked, so two deploys at once can corrupt it.",
} as const;

/** What each warning means, by the id that acknowledges it. */
export const ALL_WARNINGS = { ...KIND_WARNINGS, ...OTHER_WARNINGS };

export type AnyWarningId = keyof typeof ALL_WARNINGS;
