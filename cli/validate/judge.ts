import { checkManifest, checkMetadata, withPlatformFlag } from "../../core/platform/check/manifest";
import { isOldForm, upgraded } from "../../core/convert/upgrade";
import { API_VERSION } from "../../core/platform/devspace";
import { asWritten } from "../../core/contract/annotations";
import { errorAt, type Problem, warningAt } from "../../core/basics/problem";
import type { Platform } from "../../core/platform/releases";
import { childOf, type Fields, formatPath } from "../../core/basics/values";
import { quote } from "../../core/basics/wording";
import { TENANT_MODULES } from "../../core/platform/groups";
import { SourceError } from "../../core/yaml/limits";
import { readManifests, type SourceManifest } from "../../core/yaml/manifests";
import { readManifestFiles } from "../lib/manifest-files";
import { fileFinding, type Finding, findingAt, inLineOrder } from "../lib/findings";

export interface Verdict {
  readonly findings: readonly Finding[];
  readonly manifests: number;
}

const CONVERT = "cdktf-devspace convert";
const NAME = ["metadata", "name"];

export async function judgeFiles(files: readonly string[], platform: Platform): Promise<Verdict> {
  const firstOf = new Map<string, SourceManifest>();
  const byFile: Finding[][] = [];
  let manifests = 0;
  for await (const sources of readManifestFiles(files, readSomeManifests)) {
    if (sources instanceof SourceError) {
      byFile.push([fileFinding(sources)]);
      continue;
    }
    manifests += sources.length;
    const findings = sources.flatMap((source) =>
      [...judge(source.manifest, platform), ...checkUnique(source, firstOf)].map((problem) =>
        findingAt(source.file, source.lineOf(problem.path), source.manifest, problem),
      ),
    );
    byFile.push(inLineOrder(findings));
  }
  return { findings: byFile.flat(), manifests };
}

/** Reads a file's manifests, and refuses a file that has none: an empty file is usually a failed export. */
function readSomeManifests(bytes: Uint8Array, file: string): SourceManifest[] {
  const sources = readManifests(bytes, file);
  if (sources.length > 0) return sources;
  throw new SourceError(file, undefined, "contains no manifest; add a manifest, or leave the file out");
}

function judge(written: Fields, platform: Platform): Problem[] {
  const manifest = asWritten(written);
  const kind = String(manifest.kind);
  if (manifest.apiVersion === API_VERSION && TENANT_MODULES.includes(kind)) {
    const message = `${quote(kind)} is one of a Tenant's modules, whose spec is not checked; compare it with the chart's values`;
    return [...checkMetadata(manifest.metadata, kind), warningAt("tenant-module", ["kind"], message)];
  }
  const problems = checkManifest(manifest, platform).map(withPlatformFlag("--platform"));
  if (manifest.apiVersion === API_VERSION) return withPointersToConvert(problems, manifest, platform);
  if (!isOldForm(manifest)) return problems;
  return [...problems, warningAt("old-form", ["apiVersion"], `is outdated; \`${CONVERT}\` upgrades the manifest`)];
}

/** Mentions `convert` in each error that it would fix, unless the message already does. */
function withPointersToConvert(problems: Problem[], manifest: Fields, platform: Platform): Problem[] {
  const lacksPointer = ({ severity, message }: Problem): boolean => severity === "error" && !message.includes(CONVERT);
  if (!problems.some(lacksPointer)) return problems;
  const draft = upgraded(manifest, { platform });
  if (!draft.isChanged || draft.get(["kind"]) !== manifest.kind) return problems;
  const remaining = new Set(checkManifest(draft.manifest, platform).map(({ path }) => formatPath(path)));
  return problems.map((problem) =>
    lacksPointer(problem) && !remaining.has(formatPath(problem.path))
      ? { ...problem, message: `${problem.message} (\`${CONVERT} --to ${platform}\` does that)` }
      : problem,
  );
}

/** Reports an object that is declared twice. Across files that is only a warning: they may be for two tenants. */
function checkUnique(source: SourceManifest, firstOf: Map<string, SourceManifest>): Problem[] {
  const { kind, metadata } = source.manifest;
  const name = childOf(metadata, "name");
  if (typeof kind !== "string" || typeof name !== "string") return [];
  const identity = JSON.stringify([kind, childOf(metadata, "namespace") ?? "", name]);
  const first = firstOf.get(identity);
  if (first?.file !== source.file) firstOf.set(identity, source);
  if (!first) return [];
  const message = `the same object is declared at ${first.file}:${first.lineOf(NAME)}; rename or remove one`;
  return [
    first.file === source.file
      ? errorAt(NAME, message)
      : warningAt("duplicate-object", NAME, `${message}, unless the files are for different tenants`),
  ];
}
