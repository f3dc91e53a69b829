import { type Fields, isFields } from "./values";

const SERVER_KEYS = ["status", "appVersion"];

/** The keys of `metadata` that only the server sets. */
export const SERVER_METADATA_KEYS = [
  ...["uid", "resourceVersion", "generation", "creationTimestamp", "managedFields", "selfLink"],
  ...["deletionTimestamp", "deletionGracePeriodSeconds"],
];

/** Repeats the whole manifest as it was last applied, passwords included. */
export const LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration";

const BOOKKEEPING_PREFIX = "cdktf-devspace/";

/**
 * What the user wrote, out of an export by kubectl or the dashboard. Labels all stay: Cozystack keeps its own on the
 * HelmRelease and shows none of them on the application.
 */
export function withoutServerFields(manifest: Fields): Fields {
  const kept = without(manifest, (key) => SERVER_KEYS.includes(key));
  if (!isFields(manifest.metadata)) return kept;
  const metadata = without(manifest.metadata, (key) => SERVER_METADATA_KEYS.includes(key));
  if (isFields(metadata.annotations)) {
    const annotations = without(
      metadata.annotations,
      (key) => key === LAST_APPLIED || key.startsWith(BOOKKEEPING_PREFIX),
    );
    if (Object.keys(annotations).length > 0) metadata.annotations = annotations;
    else delete metadata.annotations;
  }
  return { ...kept, metadata };
}

function without(fields: Fields, isDropped: (key: string) => boolean): Record<string, unknown> {
  return Object.fromEntries(Object.entries(fields).filter(([key]) => !isDropped(key)));
}
