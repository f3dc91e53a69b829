import { spawn } from "node:child_process";
import { once } from "node:events";
import { shellQuote } from "../../sandbox/processes";
import type { Deployment } from "./deployment";
import { inProject } from "./review";
import { CLI, eventually } from "./sandbox";

/** Starts `cdktf-devspace` on a real terminal, which util-linux's `script` provides. */
export function onTerminal(deployment: Deployment, args: string[]) {
  const { cwd, env } = inProject(deployment);
  const command = `exec ${[process.execPath, CLI, ...args].map(shellQuote).join(" ")}`;
  const child = spawn("script", ["--quiet", "--return", "--command", command, "/dev/null"], {
    cwd,
    env: { ...deployment.tenant.env, ...env, NO_COLOR: "1", SHELL: "/bin/sh" },
  });
  let screen = "";
  child.stdout.setEncoding("utf8").on("data", (text) => (screen += text.replaceAll("\r", "")));
  const ended = once(child, "close").then(([code]) => ({ code, screen }));
  return {
    ended,
    type: (keys: string) => child.stdin.write(keys),
    async shows(text: string) {
      await eventually(() => screen.includes(text) || child.exitCode !== null, 170);
      expect(screen).toContain(text);
    },
  };
}
