import { type Fields } from "../../../core/basics/values";
import { isBookkeepingAddress, isChartAddress } from "../../../core/contract/addresses";
import type { Mask } from "../../../core/secrets/masking";
import { MARKS } from "../../../core/basics/placeholders";
import type { ApplyEvent, Diagnostic } from "../../../client/terraform/apply";

/**
 * The progress line for the start of each action. The end needs none: the hooks say when an object is ready or gone.
 */
const ACTIONS: Readonly<Record<string, string | undefined>> = {
  create: "being created",
  update: "being updated",
  delete: "being deleted",
};

/** Terraform reports a running action every ten seconds. We show one report per minute. */
const SECONDS_BETWEEN_REPORTS = { engine: 10, shown: 60 };

/** Terraform's warnings about `-target`, which a rollback uses on purpose. */
const ABOUT_TARGETS = /^(Applied changes may be incomplete|Resource targeting is in effect)/;

/** The prefix of a hook's error message. */
const HOOK_FAILURE = "error: ";

/** The message of a step of the guard, in what the external provider says of its failure. */
const STEP_FAILURE = /Error Message: error: ([^]*?)\s*\nState: exit status 1/;

/** The user's own outputs, with the sensitive ones masked. */
function shownOutputs(outputs: NonNullable<ApplyEvent["outputs"]>): Fields {
  const own = Object.entries(outputs).filter(([name]) => !isChartAddress(`output.${name}`));
  return Object.fromEntries(own.map(([name, { sensitive, value }]) => [name, sensitive ? MARKS.secret : value]));
}

/** Turns the events of an apply into a line of progress for each object, and keeps the errors for the end. */
export class Progress {
  /** The stack's outputs, once the apply has ended. */
  outputs: Fields = {};
  private readonly errors: Diagnostic[] = [];
  /** By address, the message with which a hook failed. */
  private readonly hookFailures = new Map<string, string>();
  /** Lines to print only once. A hook repeats the start of a delete, and two waits can report the same object. */
  private readonly printed = new Set<string>();

  constructor(
    /** By address, the name of each object or resource that the review shows. The stack's bookkeeping has none. */
    private readonly names: ReadonlyMap<string, string>,
    private readonly mask: Mask,
    private readonly print: (line: string) => void,
  ) {}

  add({ type, hook, diagnostic, outputs, progress }: ApplyEvent): void {
    if (progress !== undefined) this.addOutput("", progress);
    if (outputs) this.outputs = shownOutputs(outputs);
    if (diagnostic?.severity === "error") this.errors.push(diagnostic);
    else if (diagnostic && !ABOUT_TARGETS.test(diagnostic.summary))
      this.print(`warning: ${this.describe(diagnostic, this.mask)}`);
    if (!hook) return;

    const { resource, action = "", elapsed_seconds: seconds = 0, output } = hook;
    if (output !== undefined) this.addOutput(resource.addr, output);
    const [name, activity] = [this.names.get(resource.addr), ACTIONS[action]];
    if (name === undefined || activity === undefined) return;
    const isDue = seconds % SECONDS_BETWEEN_REPORTS.shown < SECONDS_BETWEEN_REPORTS.engine;
    if (type === "apply_start") this.printStart(`${name} is ${activity}`);
    else if (type === "apply_progress" && isDue) this.print(`${name} is still ${activity}, after ${seconds}s`);
  }

  /** The apply's errors. `mask` can include secrets that the apply itself generated. */
  failures(mask: Mask): string[] {
    return this.errors.map((error) => this.describe(error, mask));
  }

  private addOutput(address: string, line: string): void {
    const [name, failure] = [this.names.get(address), this.hookFailures.get(address)];
    if (/^(local-exec: )?Executing: /.test(line)) return;
    if (name !== undefined && !line.startsWith(`${name} `)) this.print(`${name}: ${this.mask(line)}`);
    else if (failure !== undefined) this.hookFailures.set(address, `${failure}\n${line}`);
    else if (line.startsWith(HOOK_FAILURE)) this.hookFailures.set(address, line.slice(HOOK_FAILURE.length));
    else if (!this.printed.has(line)) this.print(this.mask(line));
    if (/^\S+ is ready$/.test(line)) this.printed.add(line);
  }

  private printStart(line: string): void {
    this.print(line);
    this.printed.add(line);
  }

  private describe({ address, summary, detail }: Diagnostic, mask: Mask): string {
    // Use the hook's own message, since Terraform's error repeats everything that the hook printed.
    const ofStep = isBookkeepingAddress(address ?? "") ? STEP_FAILURE.exec(detail ?? "")?.[1] : undefined;
    const hookFailure = ofStep ?? this.hookFailures.get(address ?? "");
    if (hookFailure !== undefined) return mask(hookFailure);
    const text = mask([summary.replace(/^\S+ failed to run apply: /, ""), detail].filter(Boolean).join("\n")).trim();
    return address === undefined ? text : `${this.names.get(address) ?? address}: ${text}`;
  }
}
