import { UserError } from "../../core/basics/user-error";
import { type Credential, diagnose, type Diagnosis, type FailureName } from "./diagnoses";
import { findReason, type Reason } from "./reasons";

/** A failed call of the API, with the cause and remedy where they are known. */
export class ClusterError extends UserError {
  readonly failure: FailureName | undefined;
  readonly diagnosis: Diagnosis | undefined;

  constructor(
    /** What kubectl printed, or would have. */
    readonly output: string,
    stack: string,
    credential?: Credential,
    readonly reason: Reason = findReason(output),
  ) {
    const { failure, diagnosis } = diagnose(output, stack, credential);
    super(
      diagnosis
        ? `${diagnosis.cause}; ${diagnosis.remedy}`
        : `the API call failed: ${lastLine(output)}\nRun \`cdktf-devspace doctor ${stack}\` for the cause.`,
      "recovering.md#failures",
    );
    this.failure = failure;
    this.diagnosis = diagnosis;
  }
}

export function lastLine(output: string): string {
  return output.trim().split("\n").at(-1) ?? "";
}

export function hasReason(error: unknown, ...reasons: readonly Reason[]): error is ClusterError {
  return error instanceof ClusterError && reasons.includes(error.reason);
}

/** A `catch` handler that turns a failure for one of these reasons into `undefined`, and rethrows any other. */
export function ignoring(...reasons: readonly Reason[]): (error: unknown) => undefined {
  return (error) => {
    if (!hasReason(error, ...reasons)) throw error;
  };
}
