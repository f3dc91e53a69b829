import { reportFailure } from "../../../client/process/failure";
import { Interrupted } from "../../../client/terraform/locked-run";

/** Runs a deploy's work, reports its failure, and ends the transcript. Resolves to the exit code. */
export async function runToExitCode(transcript: { end(): void }, work: () => Promise<void>): Promise<number> {
  // A closed terminal or pipe must not end this process while Terraform holds the lock.
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => undefined);
  try {
    await work();
    return 0;
  } catch (error) {
    reportFailure(error);
    return error instanceof Interrupted ? error.exitCode : 1;
  } finally {
    transcript.end();
  }
}
