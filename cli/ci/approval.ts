import { UserError } from "../../core/basics/user-error";
import { changesAnything } from "../../core/review/digest";
import type { AppStack } from "../../client/app/synthesized";
import { printProgress } from "../../client/process/terminal";
import { reviewDeploy } from "../lib/review/deploy-review";
import { currentWorkflow, digestsOfManualRun, hasReviewerApproved } from "./github";
import { addGitHubSummary } from "./runner";
import type { Stage } from "./stages";

// GitHub starts a job without asking if its environment has no reviewers, and most plans give a private repository
// none. So a deploy looks for proof of an approval. On GitLab, a person starts every deploy job.

/** Tells a reviewer what to click. The job that waits for the reviewer has not started, so it cannot. */
export function explainApproval({ stack, environment }: Stage): void {
  addGitHubSummary(
    `\n**To deploy \`${stack}\`:** if this page offers **Review deployments**, click that, tick \`${environment}\`, and ` +
      "click **Approve and deploy**. Otherwise the summary of the job `deploy` says what to do.\n",
  );
}

/** Throws unless a person has approved the digests, or there is no change to approve. */
export async function requireApproval(
  stack: AppStack,
  { environment }: Stage,
  digests: readonly string[],
): Promise<void> {
  if (digests.every((digest) => digestsOfManualRun().includes(digest))) return;
  if (await hasReviewerApproved(environment).catch(countAsNotApproved)) return;
  const [report, digest] = [await reviewDeploy(stack), digests.join(",")];
  if (report.digest === digest && !changesAnything(report)) return;
  throw askForManualRun(stack.description.name, digest);
}

/** A manual run needs no API, so it is the remedy here too. */
function countAsNotApproved(error: unknown): false {
  if (!(error instanceof UserError)) throw error;
  printProgress(`The approvals of this run cannot be read: ${error.message}`);
  return false;
}

function askForManualRun(stack: string, digest: string): UserError {
  const { file, repository, url } = currentWorkflow();
  const command = `gh workflow run ${file} --repo ${repository} -f digest=${digest}`;
  const notGiven = digestsOfManualRun().length > 0 ? " This run was given another digest." : "";
  addGitHubSummary(
    [
      `### \`${stack}\` waits for your approval`,
      `Nothing was written to it or to the stacks after it.${notGiven} Read its review on this page.`,
      `To approve, open [the workflow](${url}), click **Run workflow**, paste this digest, and click the green **Run workflow**:`,
      `\`\`\`text\n${digest}\n\`\`\``,
      "Or run:",
      `\`\`\`sh\n${command}\n\`\`\`\n`,
    ].join("\n\n"),
  );
  return new UserError(
    `${stack} is protected and nobody has approved this change, so nothing was written; read its review, and approve it with \`${command}\``,
    "ci.md#approve-a-deploy-on-github",
  );
}
