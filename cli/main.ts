#!/usr/bin/env node
import { Command } from "commander";
import { addBackup } from "./backup/command";
import { addBackups } from "./backups/command";
import { addCi } from "./ci/command";
import { addConnect } from "./connect/command";
import { addConvert } from "./convert/command";
import { addCredentials } from "./credentials/command";
import { addDeploy } from "./deploy/command";
import { addDiff } from "./diff/command";
import { addDoctor } from "./doctor/command";
import { addGenerate } from "./generate/command";
import { addHistory } from "./history/command";
import { addImport } from "./import/command";
import { addInit } from "./init/command";
import { addLockProviders } from "./lock-providers/command";
import { addLogin } from "./login/command";
import { addRestore } from "./restore/command";
import { addRollback } from "./rollback/command";
import { addSandbox } from "./sandbox/command";
import { addStatus } from "./status/command";
import { addUnlock } from "./unlock/command";
import { addValidate } from "./validate/command";
import { pointToManual } from "./help";
import { OWN_PACKAGE } from "./lib/own-package";
import { reportFailure } from "../client/process/failure";

// Each command.ts declares its flags and imports its work only when it runs, which keeps --help instant.
const COMMANDS = [
  addInit,
  addSandbox,
  addValidate,
  addDiff,
  addDeploy,
  addHistory,
  addRollback,
  addUnlock,
  addStatus,
  addDoctor,
  addLogin,
  addCredentials,
  addConnect,
  addBackup,
  addBackups,
  addRestore,
  addImport,
  addConvert,
  addGenerate,
  addLockProviders,
  addCi,
];

const program = new Command("cdktf-devspace")
  .description("Start, review and deploy the infrastructure of a DevSpace tenant.")
  .version(OWN_PACKAGE.version, "--version", "print the version of this package")
  .enablePositionalOptions();
for (const add of COMMANDS) add(program);
pointToManual(program);

// A reader such as `head` may close the pipe early, which is not a failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

program.parseAsync().catch(reportFailure);
