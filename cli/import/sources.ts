import { KINDS } from "../../core/platform/catalogue";
import { checkEnvelope, checkMetadata } from "../../core/platform/check/manifest";
import { API_VERSION, PLATFORM_MODULES } from "../../core/platform/devspace";
import { apiVersionOf } from "../../core/platform/groups";
import type { LiveObject } from "../../core/kubernetes/live-object";
import { objectKey } from "../../core/contract/keys";
import { errorAt, type Problem } from "../../core/basics/problem";
import type { StackDescription } from "../../core/contract/stack-description";
import { UserError } from "../../core/basics/user-error";
import { childOf, type Fields, forEachLeaf, formatPath, isFields, type Path } from "../../core/basics/values";
import { countOf, nearest, quote } from "../../core/basics/wording";
import { SourceError } from "../../core/yaml/limits";
import { readManifests, type SourceManifest } from "../../core/yaml/manifests";
import { tenantAccess } from "../../client/api/access";
import { withoutHiddenPlans } from "../../client/api/backups";
import { Kubectl } from "../../client/api/kubectl";
import { servedKinds } from "../../client/api/tenant-kinds";
import { listTenantObjects } from "../../client/api/tenant-objects";
import { printProgress } from "../../client/process/terminal";
import { readManifestFiles } from "../lib/manifest-files";

export interface Candidate {
  readonly key: string;
  readonly object: LiveObject;
  /** The file and line of a field, for an object from a file. */
  readonly locate?: (path: Path) => string;
  /** Why the object cannot be imported. */
  readonly obstacle?: string;
}

/** Every application of the tenant, by kind and name. */
export async function liveCandidates(stack: StackDescription): Promise<Candidate[]> {
  const kubectl = new Kubectl(tenantAccess(stack));
  const kinds = (await servedKinds(kubectl)).map(({ kind }) => kind).filter((kind) => !PLATFORM_MODULES.includes(kind));
  const live = await withoutHiddenPlans(
    kinds.sort().map((kind) => ({ kind })),
    (visible) => {
      if (visible.length < kinds.length)
        printProgress("warning: this identity may not read Plans, so none is imported");
      return listTenantObjects(
        kubectl,
        stack.tenant,
        visible.map(({ kind }) => kind),
      );
    },
  );
  return [...live].map(([key, object]) => ({ key, object, obstacle: obstacleIn(object) }));
}

function obstacleIn(object: LiveObject): string | undefined {
  if (object.metadata.deletionTimestamp) return "it is being deleted";
  const problems = formProblems(object);
  // JSON.parse has already rounded such an integer, so sending it back would change the object.
  const rounded = "the integer is too large to keep every digit; put it in quotes in the object, and import again";
  forEachLeaf(object.spec, (leaf, path) => {
    if (Number.isInteger(leaf) && !Number.isSafeInteger(leaf)) problems.push(errorAt(["spec", ...path], rounded));
  });
  return problems[0] && `${formatPath(problems[0].path)}: ${problems[0].message}`;
}

/** The objects in files. Anything that is not a tenant's object is an error, so that none is left out unnoticed. */
export async function fileCandidates(stack: StackDescription, files: readonly string[]): Promise<Candidate[]> {
  const errors: string[] = [];
  const candidates = new Map<string, Required<Omit<Candidate, "obstacle">>>();
  const add = (source: SourceManifest): void => {
    const object = source.manifest as LiveObject;
    const locate = (path: Path): string => `${source.file}:${source.lineOf(path)}`;
    const problems = manifestProblems(object, stack);
    errors.push(...problems.map(({ path, message }) => `${locate(path)}: ${formatPath(path)}: ${message}`));
    if (problems.length > 0) return;
    const key = objectKey(object.kind, object.metadata.name);
    const earlier = candidates.get(key);
    if (earlier) errors.push(`${locate([])}: ${key} is also at ${earlier.locate([])}; keep one of them`);
    else candidates.set(key, { key, object, locate });
  };
  for await (const read of readManifestFiles(files, readManifests)) {
    if (read instanceof SourceError) errors.push(read.message);
    else read.forEach(add);
  }
  if (errors.length > 0) {
    const lines = errors.map((error) => `  ${error}`);
    throw new UserError([`fix ${countOf(errors.length, "problem")} before you import:`, ...lines].join("\n"));
  }
  if (candidates.size === 0) throw new UserError(`there is no manifest in ${files.join(", ")}; name other files`);
  return [...candidates.values()];
}

function manifestProblems(manifest: Fields, { platform, tenant }: StackDescription): Problem[] {
  const { apiVersion, kind, metadata } = manifest;
  // TenantObject accepts unknown kinds, so check the other fields as if the kind were one that every platform has.
  const envelope = checkEnvelope(
    isPlausibleKind(kind) && apiVersion === apiVersionOf(kind)
      ? { ...manifest, apiVersion: API_VERSION, kind: "Postgres" }
      : manifest,
    platform,
  );
  if (envelope.length > 0) return envelope;
  const namespace = childOf(metadata, "namespace") ?? tenant;
  if (namespace === tenant) return formProblems(manifest);
  const message = `${quote(namespace)} is not the stack's tenant, ${tenant}; remove the line, or choose another stack`;
  return [errorAt(["metadata", "namespace"], message)];
}

/**
 * Whether a kind may be real. A cloud can have kinds that we do not know, but a near miss of a known kind is a typo.
 */
function isPlausibleKind(kind: unknown): kind is string {
  if (typeof kind !== "string" || !/^[A-Z][A-Za-z0-9]*$/.test(kind)) return false;
  return (
    (nearest(
      kind,
      KINDS.map((known) => known.kind),
    ) ?? kind) === kind
  );
}

/** The problems that even `TenantObject` would reject. */
function formProblems({ kind, metadata, spec }: Fields): Problem[] {
  const ofSpec = isFields(spec ?? {}) ? [] : [errorAt(["spec"], "is not a map; write the kind's fields under it")];
  return [...checkMetadata(metadata, String(kind)), ...ofSpec];
}
