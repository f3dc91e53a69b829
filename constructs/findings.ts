import { AnnotationMetadataEntryType } from "cdktf";
import type { IConstruct } from "constructs";
import { UserError } from "../platform/user-error";
import { countOf } from "../platform/wording";

/** A problem, with the construct that has it. */
export interface Finding {
  readonly source: IConstruct;
  /** The prop, or the file and line. */
  readonly place: string;
  readonly message: string;
  /** Makes it a warning. */
  readonly warningId?: string;
}

const acknowledged = new WeakMap<IConstruct, Set<string>>();

/** Silences these warnings for a construct and everything inside it. */
export function acknowledge(scope: IConstruct, ids: readonly string[]): void {
  acknowledged.set(scope, new Set([...(acknowledged.get(scope) ?? []), ...ids]));
}

export function throwIfErrors(findings: readonly Finding[]): void {
  const errors = findings.filter(({ warningId }) => warningId === undefined);
  if (errors.length === 0) return;
  const lines = errors.map(({ source, place, message }) => `  [${source.node.path}] ${place}: ${message}`);
  throw new UserError(
    `${countOf(errors.length, "problem")} must be mended before this can be deployed:\n${lines.join("\n")}`,
  );
}

export function reportWarnings(findings: readonly Finding[]): void {
  for (const { source, place, message, warningId } of findings) {
    if (warningId === undefined || source.node.scopes.some((scope) => acknowledged.get(scope)?.has(warningId)))
      continue;
    const text = `${place}: ${message} (to accept this: acknowledge("${warningId}"))`;
    // Annotations.addWarning would capture a stack trace for each, which is most of the time of a large synth.
    source.node.addMetadata(AnnotationMetadataEntryType.WARN, text, { stackTrace: false });
    // The cdktf CLI sets this variable, and prints the annotations. Without it nobody would.
    if (process.env.CDKTF_OUTDIR === undefined) console.warn(`warning: [${source.node.path}] ${text}`);
  }
}
