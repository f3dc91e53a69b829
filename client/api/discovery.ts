import { groupOf, type ObjectType, type ServedKind } from "../../core/kubernetes/built-in-kinds";
import { ignoring } from "./failures";
import type { Kubectl } from "./kubectl";

interface Resource {
  readonly name: string;
  readonly kind: string;
  readonly namespaced: boolean;
  readonly verbs: readonly string[];
}

interface Version {
  readonly groupVersion: string;
}

interface Group {
  readonly versions: readonly Version[];
  readonly preferredVersion: Version;
}

/** What a cluster serves at this moment. kubectl's own cache can be hours behind a CRD. */
export class Discovery {
  private readonly answers = new Map<string, Promise<unknown>>();

  constructor(private readonly kubectl: Kubectl) {}

  /** The kinds of an API version that can be listed. None if the cluster does not have that version. */
  async kindsIn(apiVersion: string): Promise<ServedKind[]> {
    const list = await this.read<{ resources: Resource[] }>(rootOf(apiVersion));
    return (list?.resources ?? [])
      .filter(({ name, verbs }) => !name.includes("/") && verbs.includes("list"))
      .map(({ kind, name, namespaced }) => ({ apiVersion, kind, plural: name, isNamespaced: namespaced }));
  }

  /** Every version of every group, the preferred one first. */
  async apiVersions(): Promise<string[]> {
    const groups = (await this.read<{ groups: Group[] }>("/apis"))?.groups ?? [];
    const versions = groups.flatMap(({ preferredVersion, versions }) => [preferredVersion, ...versions]);
    return ["v1", ...new Set(versions.map(({ groupVersion }) => groupVersion))];
  }

  /** How the cluster serves the kind in exactly this API version. */
  async exactly({ apiVersion, kind }: ObjectType): Promise<ServedKind | undefined> {
    return (await this.kindsIn(apiVersion)).find((served) => served.kind === kind);
  }

  /** How the cluster serves the kind in this API version, or else in another. */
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
    const answer = this.answers.get(path) ?? this.kubectl.get(path).catch(ignoring("unserved"));
    this.answers.set(path, answer);
    return answer as Promise<T | undefined>;
  }
}

function rootOf(apiVersion: string): string {
  return `/${groupOf(apiVersion) === "" ? "api" : "apis"}/${apiVersion}`;
}

/** The path of an object, or without `name` that of a list. Without a namespace, the list is of the whole cluster. */
export function apiPath({ apiVersion, plural, isNamespaced }: ServedKind, namespace?: string, name?: string): string {
  const scope = isNamespaced && namespace !== undefined ? ["namespaces", namespace] : [];
  return [rootOf(apiVersion), ...scope, plural, ...(name === undefined ? [] : [encodeURIComponent(name)])].join("/");
}
