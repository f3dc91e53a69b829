import type { Command } from "commander";
import { manualPage } from "../core/basics/manual";

const INDEX = "commands.md";

/** The page of the manual that explains each command. */
const PAGES: Readonly<Record<string, string>> = {
  init: "getting-started.md",
  sandbox: "local-development.md#the-sandbox",
  validate: "commands.md#files",
  convert: "new-releases.md#convert-yaml-manifests",
  diff: "reviews.md",
  deploy: "deploying.md",
  destroy: "deploying.md#destroy",
  history: "recovering.md#history",
  rollback: "recovering.md#roll-back",
  unlock: "recovering.md#the-deploy-was-killed",
  status: "commands.md#status",
  doctor: "recovering.md#doctor",
  login: "environments-and-state.md#connections",
  credentials: "commands.md#credentials",
  connect: "local-development.md",
  backup: "backups.md#take-one-now",
  backups: "backups.md#list-them",
  restore: "backups.md#restore",
  import: "adopting.md",
  generate: "new-releases.md#use-a-kind-or-field-that-the-package-lacks",
  "lock-providers": "environments-and-state.md#pin-the-providers",
  ci: "ci.md",
};

/** Adds the path of a manual page to the help and usage errors of a command and its subcommands. */
export function pointToManual(command: Command, page = INDEX): void {
  const path = manualPage(page);
  command
    .addHelpText("after", `\nManual: ${path}`)
    .showHelpAfterError(`(--help lists the commands and flags; see ${path})`);
  for (const child of command.commands) pointToManual(child, command.parent ? page : PAGES[child.name()]);
}
