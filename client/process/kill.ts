import { type ChildProcess, spawnSync } from "node:child_process";

/** Kills a program with what it has started: its process group if it leads one, or on Windows its tree of processes. */
export function killWithChildren(child: ChildProcess): void {
  if (child.pid === undefined) return;
  if (process.platform === "win32") {
    // There kubectl runs a plugin as its child, which would outlive it and keep its pipes open.
    spawnSync("taskkill", ["/pid", String(child.pid), "/t", "/f"], { stdio: "ignore" });
    return;
  }
  try {
    process.kill(-child.pid, "SIGKILL");
  } catch {
    child.kill("SIGKILL");
  }
}
