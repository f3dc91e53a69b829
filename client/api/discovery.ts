import { groupOf, type ObjectType } from "../../core/kubernetes/built-in-kinds";
import type { ServedKind } from "../../core/workload/preflight/refusals";
import type { Kubectl } from "./kubectl";
import { ignoring } from "./failures";

interface ResourceList {
  readonly resources: readonly { readonly name: string; readonly kind: string; readonly namespaced: boolean }[];
}

interface Group {
  readonly versions: readonly { readonly groupVersion: string }[];
}

/** What a cluster serves at this moment. kubectl's own cache can be hours behind a CRD. */
export class Discovery {
  private readonly answers = new Map<string, Promise<unknown>>();

  constructor(private readonly kubectl: Kubectl) {}

  /** How the cluster serves the kind in exactly this API version. */
  async exactly({ apiVersion, kind }: ObjectType): Promise<ServedKind | undefined> {
    const list = await this.read<ResourceList>(`/${groupOf(apiVersion) === "" ? "api" : "apis"}/${apiVersion}`);
    const found = list?.resources.find((resource) => resource.kind === kind && !resource.name.includes("/"));
    return found && { apiVersion, kind, plural: found.name, isNamespaced: found.namespaced };
  }

  /** How the cluster serves the kind in this API version, or else in its preferred version. */
  async nearest(type: ObjectType): Promise<ServedKind | undefined> {
    const group = groupOf(type.apiVersion);
    const exact = await this.exactly(type);
    if (exact || group === "") return exact;
    for (const { groupVersion } of (await this.read<Group>(`/apis/${group}`))?.versions ?? []) {
      const other = await this.exactly({ apiVersion: groupVersion, kind: type.kind });
      if (other) return other;
    }
    return undefined;
  }

  private read<T>(path: string): Promise<T | undefined> {
    const answer =
      this.answers.get(path) ?? this.kubectl.json(["get", `--raw=${path}`]).catch(ignoring(/\(NotFound\)/));
    this.answers.set(path, answer);
    return answer as Promise<T | undefined>;
  }
}
