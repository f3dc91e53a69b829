import { spawn, type SpawnOptions } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { Browser, confirmDevice } from "../../sandbox/oidc-login/browser";
import type { RunResult } from "./sandbox";

const PROMPT = /Please visit the following URL in your browser: (\S+)\n/;

/** Runs a command, and does what a person would when kubelogin prints a URL. Nobody types a password. `ca` is the issuer's. */
export async function attended(command: string, args: readonly string[], options: SpawnOptions, ca: string) {
  const child = spawn(command, args, { ...options, stdio: "pipe" });
  const stdout = text(child.stdout);
  let stderr = "";
  let visit: Promise<unknown> | undefined;
  child.stdin.on("error", () => undefined);
  child.stderr.setEncoding("utf8").on("data", (chunk) => {
    const [, url] = PROMPT.exec((stderr += chunk)) ?? [];
    if (/^(Username|Password): /.test(stderr)) child.stdin.end();
    if (!url) return;
    visit ??= follow(new URL(url), new Browser(ca), (line) => child.stdin.end(line)).catch((error) => {
      stderr += `\nthe browser shows: ${error.message}`;
      // kubelogin outlasts a SIGTERM while it waits for a code.
      child.stdin.end();
      child.kill();
    });
  });
  const [code] = await once(child, "close");
  await visit;
  return { code, stdout: await stdout, stderr } satisfies RunResult;
}

async function follow(url: URL, browser: Browser, type: (line: string) => void) {
  const userCode = url.searchParams.get("user_code");
  if (userCode) return confirmDevice(browser, new URL(url.pathname, url), userCode);

  const isPluginsOwn = url.protocol === "http:";
  const login = isPluginsOwn ? new URL((await fetch(url, { redirect: "manual" })).headers.get("location")!) : url;
  const page = await browser.open(login);
  if (page.url.origin === login.origin) throw new Error(page.body);
  if (isPluginsOwn) await (await fetch(page.url)).text();
  else type(`${page.url.searchParams.get("code")}\n`);
}
