#!/usr/bin/env node
import { Command } from "commander";
import { addBackups } from "./commands/backups";
import { addCi } from "./commands/ci";
import { addConvert } from "./commands/convert";
import { addCredentials } from "./commands/credentials";
import { addDeploy } from "./commands/deploy";
import { addDiff } from "./commands/diff";
import { addDoctor } from "./commands/doctor";
import { addGenerate } from "./commands/generate";
import { addHistory } from "./commands/history";
import { addImport } from "./commands/import";
import { addInit } from "./commands/init";
import { addLogin } from "./commands/login";
import { addSandbox } from "./commands/sandbox";
import { addStatus } from "./commands/status";
import { addValidate } from "./commands/validate";
import { pointToManual } from "./help";
import { reportFailure } from "../client/process/failure";

// Each file in commands/ declares its flags and imports its work only when it runs, which keeps --help instant.
const COMMANDS = [
  addInit,
  addSandbox,
  addValidate,
  addDiff,
  addDeploy,
  addHistory,
  addStatus,
  addDoctor,
  addLogin,
  addCredentials,
  addBackups,
  addImport,
  addConvert,
  addGenerate,
  addCi,
];

const program = new Command("cdktf-devspace")
  .description("Start, review and deploy the infrastructure of a DevSpace tenant.")
  .enablePositionalOptions();
for (const add of COMMANDS) add(program);
pointToManual(program);

// A reader such as `head` may close the pipe early, which is not a failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

program.parseAsync().catch(reportFailure);
