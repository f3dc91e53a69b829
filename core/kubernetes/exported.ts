import { type Fields, isFields } from "../basics/values";

const SERVER_KEYS = ["status", "appVersion"];

/** The keys of `metadata` that only the server sets. */
export const SERVER_METADATA_KEYS = [
  ...["uid", "resourceVersion", "generation", "creationTimestamp", "managedFields", "selfLink"],
  ...["deletionTimestamp", "deletionGracePeriodSeconds"],
];

/** The annotation in which client-side apply keeps the last applied manifest, passwords included. */
export const LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration";

/**
 * Removes what the server added from a manifest that kubectl or the dashboard exported. All labels stay, because
 * Cozystack keeps its own labels on the HelmRelease and not on the application.
 * @param isToolAnnotation Picks the annotations that a deploy tool added, which are removed too.
 */
export function withoutServerFields(manifest: Fields, isToolAnnotation?: (key: string) => boolean): Fields {
  const kept = without(manifest, (key) => SERVER_KEYS.includes(key));
  if (!isFields(manifest.metadata)) return kept;
  const metadata = without(manifest.metadata, (key) => SERVER_METADATA_KEYS.includes(key));
  if (isFields(metadata.annotations)) {
    const annotations = without(
      metadata.annotations,
      (key) => key === LAST_APPLIED || isToolAnnotation?.(key) === true,
    );
    if (Object.keys(annotations).length > 0) metadata.annotations = annotations;
    else delete metadata.annotations;
  }
  return { ...kept, metadata };
}

function without(fields: Fields, isDropped: (key: string) => boolean): Record<string, unknown> {
  return Object.fromEntries(Object.entries(fields).filter(([key]) => !isDropped(key)));
}
