import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { request } from "undici";
import { expandHome } from "../../core/basics/home";
import { flagValues } from "../../core/kubernetes/kubeconfig";
import { messageOf } from "../../core/basics/user-error";
import { childOf } from "../../core/basics/values";
import { issuerUnreachable, wrongIssuer } from "../../client/api/diagnoses";
import { httpDispatcher } from "../lib/http";
import type { Plugin } from "../lib/login/plugin";
import { failed, ok, type Outcome, skipped, timeLimit, warning } from "./finding";

const UNREACHABLE =
  /^(E(CONNREFUSED|CONNRESET|NOTFOUND|AI_AGAIN|HOSTUNREACH|NETUNREACH|TIMEDOUT)|UND_ERR_(CONNECT_TIMEOUT|SOCKET)|TimeoutError)$/;

/** Contacts the OIDC issuer directly, since a cached token would hide an outage until the token expires. */
export async function checkIssuer(plugin: Plugin | undefined): Promise<Outcome> {
  const args = plugin?.args ?? [];
  const issuer = flagValues(args, "--oidc-issuer-url").at(-1);
  if (issuer === undefined) return skipped("the login does not use an OIDC issuer");
  try {
    const named = await issuerNamedBy(issuer, args);
    return named === issuer ? ok(issuer) : failed({ ...wrongIssuer(), cause: `there is no OIDC issuer at ${issuer}` });
  } catch (error) {
    const reason = messageOf(error) || "no address answers";
    if (UNREACHABLE.test(errorName(error))) {
      const { cause, remedy } = issuerUnreachable();
      return failed({ cause: `${cause} at ${issuer} (${reason})`, remedy });
    }
    return warning({
      cause: `${issuer} could not be checked (${reason})`,
      remedy: "ignore this if the login works: kubelogin also uses this machine's CAs",
    });
  }
}

async function issuerNamedBy(issuer: string, args: readonly string[]): Promise<unknown> {
  const authorities = [
    ...flagValues(args, "--certificate-authority").map((file) => readFileSync(expandHome(file, homedir()))),
    ...flagValues(args, "--certificate-authority-data").map((data) => Buffer.from(data, "base64")),
  ];
  const { statusCode, body } = await request(`${issuer.replace(/\/$/, "")}/.well-known/openid-configuration`, {
    dispatcher: httpDispatcher(authorities),
    signal: timeLimit().abortSignal,
  });
  const document = await body.json().catch(() => undefined);
  if (statusCode === 200 || statusCode === 404) return childOf(document, "issuer");
  throw new Error(`it answers with status ${statusCode}`);
}

/** The code of a system's error, or else the error's name. */
function errorName(error: unknown): string {
  const { code, name } = error as NodeJS.ErrnoException;
  return typeof code === "string" ? code : name;
}
