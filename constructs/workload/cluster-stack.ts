import type { Definition } from "../../core/kubernetes/definition";
import type { DeclaredObject } from "../stack/declared";
import type { DevSpaceStack } from "../stack/stack";

/**
 * The interface through which the parts of a `WorkloadStack` see it, since the class imports them. The class documents
 * the members.
 */
export interface ClusterStack extends DevSpaceStack {
  readonly definitions: Map<string, Definition>;
  readonly namespaces: Set<string>;
  readonly chartNamespaces: Set<string>;
  readonly previousVersions: readonly string[];
  readonly schedule: { prerequisitesOf(object: DeclaredObject): string[] };
}
