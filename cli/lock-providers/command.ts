import type { Command } from "commander";

export function addLockProviders(program: Command): void {
  program
    .command("lock-providers")
    .description("pin the providers' versions and checksums for Linux, macOS and Windows, in a file to commit")
    .action(async () => {
      const { lockProviders } = await import("./run.js");
      await lockProviders();
    });
}
