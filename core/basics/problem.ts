import type { Path } from "./values";

interface Finding {
  /** From the manifest's root: `["spec", "topics", 0, "name"]`. */
  readonly path: Path;
  /** The value, what is wrong with it, and the remedy. Never a secret. */
  readonly message: string;
}

/**
 * A finding about a manifest. An error is a value that the platform is sure to reject or ignore. A warning is a risk or
 * a likely failure, and can be acknowledged by its id.
 */
export type Problem =
  (Finding & { readonly severity: "error" }) | (Finding & { readonly severity: "warning"; readonly id: string });

export function errorAt(path: Path, message: string): Problem {
  return { severity: "error", path, message };
}

export function warningAt(id: string, path: Path, message: string): Problem {
  return { severity: "warning", id, path, message };
}
