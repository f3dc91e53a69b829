import type { SynthesizedStack } from "../../client/app/synthesized";
import { printJson, printProgress, printResult } from "../../client/process/terminal";
import type { FieldChange, Report } from "../../core/review/report";
import type { CodeEdit } from "../../core/rollback/code-edits";
import { type Outcome, Transcript } from "../lib/deploy/transcript";
import type { Format } from "../lib/options";
import { flat } from "../lib/report/lines";
import type { PreparedRollback } from "./prepare";

/** A deploy's output, with what the rollback keeps before the question, and the edits of the code at the end. */
export class RollbackTranscript extends Transcript {
  private readonly name: string;
  private review?: Report;
  private outcome: Outcome = "skipped";

  constructor(
    stack: SynthesizedStack,
    private readonly prepared: Omit<PreparedRollback, "configuration">,
    format: Format,
  ) {
    super("deploy", format, [stack]);
    this.name = stack.description.name;
  }

  override showReview(report: Report): void {
    // No command takes this digest, and the sizes are those of the written objects alone.
    this.review = { ...report, digest: undefined, estimate: [] };
    super.showReview(this.review);
    this.showKept();
  }

  override showOutcome(_stack: string, outcome: Outcome): void {
    this.outcome = outcome;
    if (!this.review) this.showKept();
    if (this.format === "json" || outcome === "failed") return;
    const { name, prepared } = this;
    const done = outcome === "unchanged" ? "has nothing to put back from" : "is rolled back to";
    printResult(`${name} ${done} revision ${prepared.revision}`);
  }

  override end(): void {
    const { name: stack, prepared, outcome, review } = this;
    // The command's JSON is a public format.
    if (this.format === "json") printJson({ stack, outcome, ...prepared, review });
    else if (outcome !== "skipped" && prepared.codeEdits.length > 0) {
      const edits = prepared.codeEdits.flatMap(describeEdit);
      printResult(`\n${renderList("To make the code match, before the next deploy", edits)}`);
    }
  }

  private showKept(): void {
    const lines = this.prepared.kept.map(({ object, path, reason }) => `${[object, path].join(" ").trim()}: ${reason}`);
    if (lines.length === 0) return;
    (this.format === "text" ? printResult : printProgress)(`${renderList("Kept as it is now", lines)}\n\n`);
  }
}

function renderList(title: string, lines: readonly string[]): string {
  return [title, ...lines.map((line) => `  ${flat(line)}`)].join("\n");
}

function describeEdit({ object, action, fields }: CodeEdit): string[] {
  if (action === "edit") return fields.map((field) => `${object}: ${describeField(field)}`);
  return [`${object}: ${action === "declare" ? "declare it again" : "remove it"}`];
}

function describeField({ path, after, reordered }: FieldChange): string {
  if (after === undefined) return `remove ${path}`;
  return `${reordered ? `order ${path} as` : `set ${path} to`} ${JSON.stringify(after)}`;
}
