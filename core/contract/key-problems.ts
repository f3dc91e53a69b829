import { distance } from "fastest-levenshtein";
import { didYouMean, nearest, quote } from "../basics/wording";
import { BUILT_IN_KINDS } from "../kubernetes/built-in-kinds";
import { isBackupKind } from "../platform/backups/api";
import { findKind, KINDS } from "../platform/catalogue";
import { protectedFields } from "./content-keys";
import { withoutOrdinal } from "./entries";
import { objectKey, skipBackupKey } from "./keys";

/** What is wrong with the form of a tenant stack's `allowDestroy` key, if anything. */
export function tenantKeyProblem(key: string): string | undefined {
  const [, kindName = "", name, field, content] =
    /^([A-Z][A-Za-z0-9]*)\/([a-z][-a-z0-9]*)(?:\/([^/]+)\/(.+))?$/s.exec(key) ?? [];
  if (name === undefined) {
    return `${quote(key)} is not a key; write Kind/name or Kind/name/field/item, as in "Postgres/app-db/databases/logs"`;
  }
  const kind = findKind(kindName);
  // Any other unknown kind may be that of a TenantObject which has left the code.
  const meant = kind
    ? undefined
    : nearest(
        kindName,
        KINDS.map((known) => known.kind),
      );
  if (meant !== undefined && distance(meant.toLowerCase(), kindName.toLowerCase()) <= 2) {
    return `${quote(key)} names no known kind; did you mean ${quote(meant)}?`;
  }
  if (isBackupKind(kindName) && withoutOrdinal(key) === skipBackupKey(objectKey(kindName, name))) return undefined;
  const fields = kind ? protectedFields(kind) : [];
  if (field === undefined || content === undefined || fields.includes(field)) return undefined;
  const remedy =
    fields.length > 0 ? didYouMean(field, fields) : `write ${quote(objectKey(kindName, name))} for the whole object`;
  return `${quote(key)} names ${quote(field)}, which is not a protected field of a ${kindName}; ${remedy}`;
}

/** What is wrong with the form of a workload stack's `allowDestroy` key, if anything. */
export function workloadKeyProblem(key: string): string | undefined {
  const [, kind, group, namespace, name] =
    /^([A-Za-z][-A-Za-z0-9]*)(\.[-a-z0-9.]+)?\/(?:([-a-z0-9]+)\/)?([^/]+)$/.exec(key) ?? [];
  if (kind === undefined || name === undefined) {
    return `${quote(key)} is not a key; write Kind/name or Kind/namespace/name, as in "PersistentVolumeClaim/shop/data"`;
  }
  const builtIn = BUILT_IN_KINDS.get(kind);
  if (group !== undefined) {
    return group === `.${builtIn?.group ?? ""}`
      ? `${quote(key)} has a group that is implied; leave out ${quote(group)}`
      : undefined;
  }
  if (!builtIn) {
    const kinds = [...BUILT_IN_KINDS.keys()];
    const remedy = nearest(kind, kinds) ? didYouMean(kind, kinds) : `add its API group, as in "${kind}.example.com/…"`;
    return `${quote(key)} names no built-in Kubernetes kind; ${remedy}`;
  }
  if (builtIn.isNamespaced === (namespace !== undefined)) return undefined;
  return builtIn.isNamespaced
    ? `${quote(key)} has no namespace; write ${quote(`${kind}/<namespace>/${name}`)}`
    : `${quote(key)} has a namespace, but a ${kind} is cluster-scoped; write ${quote(`${kind}/${name}`)}`;
}
