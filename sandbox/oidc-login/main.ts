// Stands in for int128/kubelogin. Terraform starts it many times, so it loads as little as possible for a cached token.
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { messageOf } from "../../core/basics/user-error";
import { DEFAULT_USER, isUser, USER_VARIABLE, USERS } from "../users";
import { Flags } from "./flags";

const VERSION = "kubelogin version v1.36.3";
const USAGE = "The sandbox's stand-in for kubelogin.\n\nUsage:\n  kubectl oidc-login [get-token|clean|version] [flags]";

async function main([sandbox = "", ...args]: string[]): Promise<void> {
  const flags = new Flags(args);
  const [command, extra] = flags.commands;
  const kubeCache = process.env.KUBECACHEDIR ?? path.join(sandbox, "kube-cache");
  const given = flags.text("token-cache-dir");
  // Sandbox tokens stay out of the user's home.
  const cache = given?.replace(/^~(?=\/)/, kubeCache) ?? path.join(kubeCache, "oidc-login");

  if (flags.isOn("version")) console.log(VERSION);
  else if (command === undefined || flags.isOn("help")) console.log(USAGE);
  else if (extra !== undefined) throw new Error(`unknown command "${extra}" for "kubelogin ${command}"`);
  else if (command === "version") console.error(`${VERSION} (sandbox stand-in)`);
  else if (command === "clean") removeTokens(cache);
  else if (command === "get-token") fs.writeSync(1, execCredential(await getToken(flags, cache, sandbox)));
  else throw new Error(`unknown command "${command}" for "kubelogin"`);
}

async function getToken(flags: Flags, cache: string, sandbox: string): Promise<string> {
  flags.required("oidc-issuer-url");
  flags.required("oidc-client-id");
  const user = process.env[USER_VARIABLE] || DEFAULT_USER;
  if (!isUser(user)) throw new Error(`${USER_VARIABLE} is "${user}"; choose one of ${USERS.join(", ")}`);

  const key = JSON.stringify([user, ...flags.identity()]);
  const file = path.join(cache, createHash("sha256").update(key).digest("hex"));
  const caches = flags.text("token-cache-storage") !== "none";
  const cached = caches && !flags.isOn("force-refresh") ? readToken(file) : undefined;
  if (cached) return cached;

  const { signIn } = await import("./sign-in.js");
  const token = await signIn(flags, user, fs.readFileSync(path.join(sandbox, "ca.crt"), "utf8"));
  if (caches) {
    fs.mkdirSync(cache, { recursive: true });
    fs.writeFileSync(`${file}.${process.pid}`, JSON.stringify({ id_token: token }), { mode: 0o600 });
    fs.renameSync(`${file}.${process.pid}`, file);
  }
  return token;
}

function readToken(file: string): string | undefined {
  try {
    const { id_token: token } = JSON.parse(fs.readFileSync(file, "utf8")) as { id_token: string };
    return expiryOf(token) > new Date() ? token : undefined;
  } catch {
    return undefined;
  }
}

function removeTokens(cache: string): void {
  const entries = fs.existsSync(cache) ? fs.readdirSync(cache) : [];
  for (const entry of entries) if (/^[0-9a-f]{64}$/.test(entry)) fs.rmSync(path.join(cache, entry));
}

function expiryOf(token: string): Date {
  const { exp } = JSON.parse(Buffer.from(token.split(".")[1] ?? "", "base64url").toString()) as { exp: number };
  return new Date(exp * 1000);
}

function execCredential(token: string): string {
  const asked = JSON.parse(process.env.KUBERNETES_EXEC_INFO || "{}") as { apiVersion?: string };
  const apiVersion = asked.apiVersion ?? "client.authentication.k8s.io/v1beta1";
  const status = { expirationTimestamp: expiryOf(token), token };
  return `${JSON.stringify({ kind: "ExecCredential", apiVersion, spec: { interactive: false }, status })}\n`;
}

main(process.argv.slice(2)).catch((error: unknown) => {
  console.error(`error: ${messageOf(error)}`);
  process.exitCode = 1;
});
