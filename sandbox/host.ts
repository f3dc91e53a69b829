// The process that runs one sandbox. It starts the servers, and itself acts as the OIDC issuer and the controller.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { messageOf } from "../core/basics/user-error";
import { startCloud } from "./cloud/cloud";
import { signalIfRunning } from "./processes";
import { Server } from "./servers/server";
import type { HostReport, HostRequest, SandboxOptions } from "./start";

let directory: string | undefined;
let guest: number | null = null;
let stopping = false;

function report(message: HostReport): void {
  process.send?.(message, () => undefined);
}

async function stop(): Promise<void> {
  if (stopping) return;
  stopping = true;
  try {
    await Server.stopAll();
    if (directory) fs.rmSync(directory, { recursive: true, force: true, maxRetries: 5 });
  } finally {
    process.kill(-process.pid, "SIGKILL");
  }
}

function fail(error: unknown): void {
  if (!stopping) report({ failure: messageOf(error) });
  void stop();
}

async function start(options: SandboxOptions): Promise<void> {
  directory = fs.mkdtempSync(path.resolve(os.tmpdir(), "devspace-sandbox-"));
  report({ directory });
  report({ ready: await startCloud(directory, options) });
}

process.on("message", (request: HostRequest) => (guest = request.guest));
process.on("disconnect", () => {
  if (guest) signalIfRunning(guest, "SIGTERM");
  void stop();
});
for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"]) process.on(signal, () => void stop());
process.on("uncaughtException", fail);

// The parent may have gone while the modules above were loading.
if (process.connected) start(JSON.parse(process.argv[2] ?? "") as SandboxOptions).catch(fail);
