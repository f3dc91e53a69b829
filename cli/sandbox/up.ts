import path from "node:path";
import { ADMIN_KUBECONFIG_FILE, JOIN_FILE, type SandboxAccess } from "../../sandbox/environment";
import { shellQuote } from "../../sandbox/processes";
import type { Format } from "../lib/options";
import { printJson, printProgress, printResult } from "../../client/process/terminal";
import type { SandboxFlags } from "./options";
import { withSandbox } from "./session";

export function keepSandboxUp(flags: SandboxFlags, format: Format): Promise<number> {
  return withSandbox(flags, (access) => {
    printAccess(access, format);
    let end = (): void => undefined;
    const exitCode = new Promise<number>((resolve) => (end = () => resolve(0)));
    return { exitCode, interrupt: end };
  });
}

function printAccess({ directory, tenants, settings }: SandboxAccess, format: Format): void {
  const envFile = path.join(directory, JOIN_FILE);
  if (format === "json") {
    const adminKubeconfig = path.join(directory, ADMIN_KUBECONFIG_FILE);
    printJson({ directory, envFile, tenants, adminKubeconfig, ...settings });
    return;
  }
  printProgress("The sandbox is up until Ctrl-C, which deletes everything in it. To join it from another shell:");
  printResult(`. ${shellQuote(envFile)}`);
}
