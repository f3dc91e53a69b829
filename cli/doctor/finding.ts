import { UserError } from "../../core/basics/user-error";
import { type Diagnosis } from "../../client/api/diagnoses";
import { ClusterError, lastLine } from "../../client/api/failures";

/** The time limit of each check. It is far below the provider's, since people run doctor when something hangs. */
export const TIME_LIMIT_SECONDS = 15;

export function timeLimit(): { abortSignal: AbortSignal } {
  return { abortSignal: AbortSignal.timeout(TIME_LIMIT_SECONDS * 1000) };
}

export interface Outcome {
  /** Only `failed` stops a deploy. */
  readonly status: "ok" | "warning" | "failed" | "skipped";
  readonly message: string;
  readonly remedy?: string;
  readonly details?: readonly string[];
}

export interface Finding extends Outcome {
  readonly check: string;
}

export function ok(message: string): Outcome {
  return { status: "ok", message };
}

export function skipped(message: string): Outcome {
  return { status: "skipped", message };
}

export function warning({ cause, remedy }: Diagnosis): Outcome {
  return { status: "warning", message: cause, remedy };
}

export function failed({ cause, remedy }: Diagnosis): Outcome {
  return { status: "failed", message: cause, remedy };
}

/** A sequence of checks. Once a required check has failed, the rest are skipped. */
export class Examination {
  private obstacle?: string;

  constructor(private readonly report: (finding: Finding) => void) {}

  /** Runs a check that the later checks depend on. */
  async require(check: string, examine: () => Outcome | Promise<Outcome>): Promise<void> {
    if ((await this.run(check, examine)) === "failed") this.obstacle = check;
  }

  /** Runs a check whose failure does not stop the later checks. */
  async run(check: string, examine: () => Outcome | Promise<Outcome>): Promise<Outcome["status"]> {
    let outcome: Outcome;
    try {
      outcome = this.obstacle === undefined ? await examine() : skipped(`needs ${this.obstacle}`);
    } catch (error) {
      outcome = failureOf(error);
    }
    this.report({ check, ...outcome });
    return outcome.status;
  }
}

export function failureOf(error: unknown): Outcome {
  if (error instanceof ClusterError) {
    const remedy = "doctor does not recognise this failure; send this message to DevSpace's support";
    return failed(error.diagnosis ?? { cause: lastLine(error.output), remedy });
  }
  if (!(error instanceof UserError)) throw error;
  // Every message of ours has the form "cause; remedy".
  const [cause = "", ...remedy] = error.message.split("; ");
  return remedy.length > 0 ? failed({ cause, remedy: remedy.join("; ") }) : { status: "failed", message: cause };
}
