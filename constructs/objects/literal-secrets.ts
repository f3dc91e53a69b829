import { hasSecret } from "../../core/basics/secret-text";
import { type Fields, forEachLeaf, type Path, valueAt } from "../../core/basics/values";
import { plainSecrets } from "../../core/secrets/plain-secrets";
import { secretPaths } from "../../core/workload/secrets";
import { Concatenation } from "../terraform/expression";

/** The paths at which a manifest would bring a secret into cdktf.out. */
export function literalSecretsIn(manifest: Fields): Path[] {
  const paths = [...plainSecrets(manifest), ...secretsBesideTokens(manifest)];
  for (const field of secretPaths(manifest)) {
    forEachLeaf(valueAt(manifest, field), (leaf, path) => {
      if (typeof leaf === "string" && leaf !== "") paths.push([...field, ...path]);
    });
  }
  return paths;
}

/** The paths of text that has a token in one place, and a secret written out in another. */
export function secretsBesideTokens(root: unknown): Path[] {
  const paths: Path[] = [];
  forEachLeaf(root, (leaf, path) => {
    if (!(leaf instanceof Concatenation)) return;
    if (hasSecret(leaf.parts.map((part) => (typeof part === "string" ? part : "${token}")).join(""))) paths.push(path);
  });
  return paths;
}
