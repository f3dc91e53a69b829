import type { Fields } from "../../../core/basics/values";
import { listOf } from "../../../core/basics/wording";
import type { Report } from "../../../core/review/report";
import type { SynthesizedStack } from "../../../client/app/synthesized";
import { printJson, printProgress, printResult, stdoutPaint } from "../../../client/process/terminal";
import { flat } from "../report/lines";
import { renderText } from "../report/text";
import type { Format } from "../options";

export type Verb = "deploy" | "destroy";

/** `skipped`: nothing was written. `failed`: the apply began, and did not end well. */
export type Outcome = "deployed" | "destroyed" | "unchanged" | "failed" | "skipped";

/** One stack in the JSON of `deploy` and `destroy`, which is a public format. */
interface StackResult {
  readonly stack: string;
  readonly outcome: Outcome;
  readonly review?: Report;
  /** Terraform's outputs after an apply, with the sensitive ones masked. */
  readonly outputs?: Fields;
}

/** The command's output for its stacks: text while it works, or one JSON document at the end. */
export class Transcript {
  private readonly results = new Map<string, StackResult>();

  constructor(
    private readonly verb: Verb,
    protected readonly format: Format,
    stacks: readonly SynthesizedStack[],
  ) {
    for (const { description } of stacks) this.update(description.name, {});
  }

  showReview(report: Report): void {
    // Only a deploy takes a digest.
    const review = this.verb === "deploy" ? report : { ...report, digest: undefined };
    this.update(review.stack, { review });
    if (this.format === "text") printResult(`${renderText(review, stdoutPaint())}\n\n`);
    else printProgress(`${renderText(review, (_style, text) => text)}\n`);
  }

  showOutcome(stack: string, outcome: Outcome, outputs?: Fields): void {
    this.update(stack, { outcome, outputs });
    if (this.format === "json" || outcome === "failed") return;
    const values = Object.entries(outputs ?? {}).map(([name, value]) => `  ${name} = ${JSON.stringify(value)}`);
    printResult([`${stack} is ${outcome}`, ...values].map(flat).join("\n"));
  }

  end(): void {
    const stacks = [...this.results.values()];
    const skipped = stacks.filter(({ outcome }) => outcome === "skipped").map(({ stack }) => stack);
    if (this.format === "json") printJson({ stacks });
    else if (stacks.length > 1 && skipped.length > 0) printProgress(`Not ${this.verb}ed: ${listOf(skipped, "and")}`);
  }

  private update(stack: string, changes: Partial<StackResult>): void {
    this.results.set(stack, { stack, outcome: "skipped", ...this.results.get(stack), ...changes });
  }
}
