import type { Command } from "commander";
import { UserError } from "../../core/basics/user-error";
import { addConnectOptions, formatOption, jobTimeoutOption, splitCommand } from "../lib/options";
import type { ListFlags } from "./run";
import type { VerifyFlags } from "./verify";

export function addBackups(program: Command): void {
  const backups = program
    .command("backups")
    .description("list the tenant's backups and flag each plan that is overdue, or prove that a backup restores")
    .usage("[options] <stack> [--verify <kind/name> [-- command...]]")
    .argument("<stack>", "the stack's name")
    .argument("[command...]", "after --, a command to run against the copy of --verify, as connect would")
    .option("--exit-code", "exit with 2 if a plan is overdue")
    .option("--verify <kind/name>", "restore the object's newest backup into a temporary copy");
  addConnectOptions(backups)
    .addOption(jobTimeoutOption())
    .addOption(formatOption())
    .action(async (stack: string, operands: string[], flags: ListFlags & VerifyFlags & { verify?: string }) => {
      const { own, command } = splitCommand(operands);
      const hasLogin = [flags.user, flags.database, flags.via].some((flag) => flag !== undefined);
      if (own.length > 0 || (command.length > 0 ? flags.verify === undefined : hasLogin)) {
        throw new UserError(
          "a command and its login go with --verify, as in: backups prod --verify Postgres/app-db --user web -- npm test",
        );
      }
      if (flags.verify === undefined) {
        const { listBackups } = await import("./run.js");
        process.exitCode = await listBackups(stack, flags);
      } else {
        const { verifyBackup } = await import("./verify.js");
        await verifyBackup(stack, flags.verify, command, flags);
      }
    });
}
