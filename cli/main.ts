#!/usr/bin/env node
import { Command } from "commander";
import { addConvert } from "./commands/convert";
import { addCredentials } from "./commands/credentials";
import { addDiff } from "./commands/diff";
import { addDoctor } from "./commands/doctor";
import { addHistory } from "./commands/history";
import { addImport } from "./commands/import";
import { addLogin } from "./commands/login";
import { addSandbox } from "./commands/sandbox";
import { addStatus } from "./commands/status";
import { addValidate } from "./commands/validate";
import { reportFailure } from "./failure";

// Each file in commands/ declares its flags and imports its work only when it runs, which keeps --help instant.
const COMMANDS = [
  addSandbox,
  addValidate,
  addDiff,
  addHistory,
  addStatus,
  addDoctor,
  addLogin,
  addCredentials,
  addImport,
  addConvert,
];

const program = new Command("cdktf-devspace")
  .description("What `cdktf deploy` and `cdktf diff` lack, for tenants of DevSpace.")
  .showHelpAfterError("(--help lists the commands and flags)")
  .enablePositionalOptions();
for (const add of COMMANDS) add(program);

// A reader such as `head` may close the pipe early, which is no failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

program.parseAsync().catch(reportFailure);
