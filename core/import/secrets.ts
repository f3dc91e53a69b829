import { Deferred, type Path, withValueAt } from "../basics/values";
import type { Field } from "../platform/schema/field";
import { suspectedSecrets } from "../platform/secrets";

/** A Terraform variable that replaces a secret. It does not hold the value, so that nothing can print the secret. */
export class SecretVariable extends Deferred {
  readonly isSecret = true;

  constructor(
    readonly name: string,
    /** From the manifest's root. */
    readonly path: Path,
  ) {
    super();
  }
}

/** A copy with a variable in place of each secret. A value that only might be a secret is replaced too. */
export function withSecretVariables(
  root: unknown,
  rootField: Field | undefined,
  variableAt: (path: Path) => SecretVariable,
): unknown {
  const paths = suspectedSecrets(root, rootField, "possible");
  return paths.reduce((copy, path) => withValueAt(copy, path, variableAt(path)), root);
}
