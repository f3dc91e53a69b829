import { AnnotationMetadataEntryType } from "cdktf";
import type { IConstruct } from "constructs";
import { closest as leastDistant } from "fastest-levenshtein";
import { UserError } from "../core/basics/user-error";
import { countOf, nearest, quote } from "../core/basics/wording";
import { ALL_WARNINGS, type AnyWarningId } from "../core/contract/warnings";
import { type AppState, appStateOf } from "./app-state";

/** A problem, with the construct that has it. */
export interface Finding {
  readonly source: IConstruct;
  /** The prop, or the file and line. */
  readonly place: string;
  readonly message: string;
  /** Set for a warning. A finding without it is an error. */
  readonly warningId?: AnyWarningId;
}

export function isError({ warningId }: Finding): boolean {
  return warningId === undefined;
}

/** Silences these warnings for a construct and everything inside it. */
export function acknowledge(scope: IConstruct, ids: readonly string[]): void {
  const { acknowledged } = appStateOf(scope);
  acknowledged.set(scope, new Set([...(acknowledged.get(scope) ?? []), ...ids]));
}

function isAcknowledged({
  source,
  warningId = "",
}: {
  readonly source: IConstruct;
  readonly warningId?: string;
}): boolean {
  const { acknowledged } = appStateOf(source);
  return source.node.scopes.some((scope) => acknowledged.get(scope)?.has(warningId));
}

/** A guess, so it can be acknowledged. Until then it is an error: a warning would come after the secret was written. */
const LITERAL_SECRET: AnyWarningId = "literal-secret";

export function throwIfErrors(findings: readonly Finding[]): void {
  const errors = findings.filter(
    (finding) => finding.warningId === undefined || (finding.warningId === LITERAL_SECRET && !isAcknowledged(finding)),
  );
  if (errors.length === 0) return;
  const lines = errors.map(({ source, place, message, warningId }) => {
    const wayOut = warningId === undefined ? "" : ` (if it is no secret: acknowledge("${warningId}"))`;
    return `  [${source.node.path}] ${place}: ${message}${wayOut}`;
  });
  throw new UserError(`fix ${countOf(errors.length, "problem")} before you deploy:\n${lines.join("\n")}`);
}

/** Prints the warnings that the app has not acknowledged. */
export function reportWarnings(app: IConstruct, findings: readonly Finding[]): void {
  const { acknowledged } = appStateOf(app);
  for (const { source, place, message, warningId } of [...findings, ...unknownIds(acknowledged)]) {
    if (warningId === undefined || isAcknowledged({ source, warningId })) continue;
    const text = `${place}: ${message} (to accept this: acknowledge("${warningId}"))`;
    // Skip a warning that an earlier synth of the same app has reported.
    if (source.node.metadata.some(({ data }) => data === text)) continue;
    // Annotations.addWarning would capture a stack trace for each, which is most of the time of a large synth.
    source.node.addMetadata(AnnotationMetadataEntryType.WARN, text, { stackTrace: false });
    // The cdktf CLI sets this variable and prints the warnings itself. Without the CLI, we must print them.
    if (process.env.CDKTF_OUTDIR === undefined) console.warn(`warning: [${source.node.path}] ${text}`);
  }
}

function unknownIds(acknowledged: AppState["acknowledged"]): Finding[] {
  const known = Object.keys(ALL_WARNINGS);
  return [...acknowledged].flatMap(([source, ids]) =>
    [...ids]
      .filter((id) => !known.includes(id))
      .map((id) => {
        // JavaScript users may pass anything.
        const meant = typeof id === "string" ? closest(id, known) : undefined;
        const remedy = meant === undefined ? "pass each id as text" : `the nearest is ${quote(meant)}`;
        const message = `${quote(id)} is not the id of a warning, so it has no effect; ${remedy}`;
        return { source, place: "acknowledge", message, warningId: "unknown-warning" };
      }),
  );
}

/** The known id that `id` most likely means. A part of an id, such as `unpinned`, matches despite its edit distance. */
function closest(id: string, known: readonly string[]): string {
  return nearest(id, known) ?? known.find((candidate) => candidate.includes(id)) ?? leastDistant(id, known);
}
