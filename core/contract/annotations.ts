import { type Fields, isFields } from "../basics/values";
import { withoutServerFields } from "../kubernetes/exported";

// What a stack writes on live objects. All of it is stored: see format.ts.

/** The prefix of every annotation that this package writes. */
export const ANNOTATION_PREFIX = "cdktf-devspace/";

/** The annotations that name the stack that owns an object. */
export const OWNER_ANNOTATIONS = {
  project: `${ANNOTATION_PREFIX}project`,
  stack: `${ANNOTATION_PREFIX}stack`,
  state: `${ANNOTATION_PREFIX}state`,
} as const;

/** Format 1 set this on an object that was made by hand, and that a stack adopted without `adopt`. It is only read. */
export const ADOPTED_ANNOTATION = `${ANNOTATION_PREFIX}adopted`;

/** A JSON list of the `allowDestroy` entries that the object's last update used up. */
export const RELEASED_ANNOTATION = `${ANNOTATION_PREFIX}released`;

/** Set on the target of a restore while that runs: the time by which it will have ended. */
export const RESTORING_ANNOTATION = `${ANNOTATION_PREFIX}restoring-until`;

/** Set on a restored Postgres: the databases and users that the restored data can have, and where their passwords are, as JSON. */
export const RESTORED_ANNOTATION = `${ANNOTATION_PREFIX}restored`;

/** Set on a BackupJob: the version, size and like settings of its object, as JSON. */
export const SHAPE_ANNOTATION = `${ANNOTATION_PREFIX}shape`;

/** Fingerprints of the secrets that have left the object's spec, by which they are still masked in messages. */
export const FORMER_SECRETS_ANNOTATION = `${ANNOTATION_PREFIX}former-secrets`;

/** The field of the spec that is set just before a delete, so that the platform looks at the object again. */
export const NUDGE_FIELD = "cdktfDevspaceDeleting";

/** The annotation whose key names the revision of a manifest. */
export function revisionAnnotation(revision: string): string {
  return `${ANNOTATION_PREFIX}revision-${revision}`;
}

/** The revision that an object's annotations name, if a stack has deployed it. */
export function revisionIn(annotations: unknown): string | undefined {
  const prefix = revisionAnnotation("");
  return Object.keys(isFields(annotations) ? annotations : {})
    .find((key) => key.startsWith(prefix))
    ?.slice(prefix.length);
}

export function isOurAnnotation(key: string): boolean {
  return key.startsWith(ANNOTATION_PREFIX);
}

/** What the user wrote: a live or exported object without the fields that the server or a stack added. */
export function asWritten(manifest: Fields): Fields {
  return withoutServerFields(manifest, isOurAnnotation);
}

/** The field manager of a workload stack's server-side applies. */
export const FIELD_MANAGER = "cdktf-devspace";

/**
 * The field manager that creates a chart's namespace. It is separate, so that it takes no field from a declared
 * Namespace.
 */
export const CHART_NAMESPACE_MANAGER = "cdktf-devspace-chart";
