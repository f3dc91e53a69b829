import { Argument, type Command } from "commander";
import { type Task, TASKS } from "./tasks";
import { type Format, formatOption } from "../lib/options";

export function addCi(program: Command): void {
  const ci = program.command("ci").description("the steps of the GitHub and GitLab workflows that `init` writes");

  ci.command("stacks")
    .description("list the stacks in the order of their deploys, each with its environment")
    .addOption(formatOption())
    .action(async ({ format }: { format: Format }) => {
      const { listStacks } = await import("./stages.js");
      await listStacks(format);
    });

  ci.command("pipeline")
    .description("print a GitLab child pipeline with the jobs for each stack")
    .addArgument(new Argument("<task>", "what the pipeline does").choices(TASKS))
    .action(async (task: Task) => {
      const { printPipeline } = await import("./gitlab-pipeline.js");
      await printPipeline(task);
    });

  stackStep(ci, "review", "review a stack, and save the review and its digest; fail if the deploy is refused").action(
    async (stack: string) => {
      const { reviewStep } = await import("./steps.js");
      await reviewStep(stack);
    },
  );

  ci.command("comment")
    .description("put the saved reviews into one comment on the pull request")
    .action(async () => {
      const { commentStep } = await import("./comment.js");
      await commentStep();
    });

  stackStep(ci, "deploy", "deploy the approved change, and refuse any other change")
    .requiredOption("--expect <digest>", "the digest from `ci review`")
    .action(async (stack: string, { expect }: { expect: string }) => {
      const { deployStep } = await import("./steps.js");
      process.exitCode = await deployStep(stack, expect);
    });

  stackStep(ci, "drift", "fail if an object changed outside Terraform, or a binding is stale").action(
    async (stack: string) => {
      const { driftStep } = await import("./steps.js");
      await driftStep(stack);
    },
  );
}

function stackStep(ci: Command, name: Task, description: string): Command {
  return ci.command(name).description(description).argument("<stack>", "the stack's name");
}
