import { childOf, type Fields, formatPath, type Path } from "../../core/basics/values";
import type { SourceError } from "../../core/yaml/limits";
import { oneLine, type Paint } from "../../client/process/terminal";

/** One entry of the JSON output. A finding about a whole file has no kind, name or path, and may have no line. */
export interface Finding {
  readonly file: string;
  readonly line: number | null;
  readonly kind: string | null;
  readonly name: string | null;
  readonly path: string;
  readonly severity: "error" | "warning";
  readonly id?: string;
  readonly message: string;
}

type Remark = Pick<Finding, "severity" | "id" | "message"> & { readonly path: Path };

export function findingAt(
  file: string,
  line: number,
  manifest: Fields,
  { path, severity, id, message }: Remark,
): Finding {
  const [kind, name] = [textOrNull(manifest.kind), textOrNull(childOf(manifest.metadata, "name"))];
  return { file, line, kind, name, path: formatPath(path), severity, ...(id === undefined ? {} : { id }), message };
}

export function fileFinding({ file, line, reason }: SourceError): Finding {
  return { file, line: line ?? null, kind: null, name: null, path: "", severity: "error", message: reason };
}

function textOrNull(value: unknown): string | null {
  return typeof value === "string" ? value : null;
}

export function inLineOrder(findings: readonly Finding[]): Finding[] {
  return findings.toSorted((a, b) => (a.line ?? 0) - (b.line ?? 0));
}

export function countErrors(findings: readonly Finding[]): number {
  return findings.filter(({ severity }) => severity === "error").length;
}

/** `db.yaml:7: error: Postgres/app spec.size: …`, which editors can jump to. */
export function formatFinding(finding: Finding, paint: Paint = (_style, text) => text): string {
  const { file, line, kind, name, path, severity, id, message } = finding;
  const subject = [[kind, name].filter(Boolean).join("/"), path].filter(Boolean).join(" ");
  const text = [subject, id === undefined ? message : `${message} [${id}]`].filter(Boolean).join(": ");
  const place = line === null ? file : `${file}:${line}`;
  return `${oneLine(place)}: ${paint(severity === "error" ? "red" : "yellow", severity)}: ${oneLine(text)}`;
}
