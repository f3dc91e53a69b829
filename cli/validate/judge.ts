import { checkManifest } from "../../platform/check/manifest";
import { isOldForm, upgraded } from "../../platform/convert/upgrade";
import { API_VERSION } from "../../platform/devspace";
import { withoutServerFields } from "../../platform/exported";
import { errorAt, type Problem, warningAt } from "../../platform/problem";
import type { Platform } from "../../platform/releases";
import { childOf, type Fields, formatPath } from "../../platform/values";
import { SourceError } from "../../platform/yaml/limits";
import { readManifests, type SourceManifest } from "../../platform/yaml/manifests";
import { readManifestFiles } from "../manifest-files";
import { fileFinding, type Finding, findingAt, inLineOrder } from "./findings";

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

/** An empty file is more often a failed export than an intention. */
function readSomeManifests(bytes: Uint8Array, file: string): SourceManifest[] {
  const sources = readManifests(bytes, file);
  if (sources.length > 0) return sources;
  throw new SourceError(file, undefined, "holds no manifest; write one, or leave the file out");
}

function judge(written: Fields, platform: Platform): Problem[] {
  const manifest = withoutServerFields(written);
  const problems = checkManifest(manifest, platform);
  if (manifest.apiVersion === API_VERSION) return withPointersToConvert(problems, manifest, platform);
  if (!isOldForm(manifest)) return problems;
  return [...problems, warningAt("old-form", ["apiVersion"], `has an old form; \`${CONVERT}\` upgrades the manifest`)];
}

/** Names `convert` in each error that it would mend, where the kind's own message does not. */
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

/** Two files may well be for two tenants, so only a repeat within one file is surely a mistake. */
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
