import { once } from "node:events";
import { readFileSync } from "node:fs";
import type { IncomingMessage } from "node:http";
import https from "node:https";
import { homedir } from "node:os";
import { json } from "node:stream/consumers";
import { expandHome } from "../../core/basics/home";
import { flagValues } from "../../core/kubernetes/kubeconfig";
import { messageOf } from "../../core/basics/user-error";
import { childOf } from "../../core/basics/values";
import { issuerUnreachable, wrongIssuer } from "../../client/api/failures";
import type { Plugin } from "../lib/login/plugin";
import { failed, ok, type Outcome, skipped, timeLimit, warning } from "./finding";

const UNREACHABLE = /^(E(CONNREFUSED|CONNRESET|NOTFOUND|AI_AGAIN|HOSTUNREACH|NETUNREACH|TIMEDOUT)|ABORT_ERR)$/;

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
    const isProxied = Boolean(process.env.HTTPS_PROXY ?? process.env.https_proxy);
    if (!isProxied && UNREACHABLE.test((error as NodeJS.ErrnoException).code ?? "")) {
      const { cause, remedy } = issuerUnreachable();
      return failed({ cause: `${cause} at ${issuer} (${reason})`, remedy });
    }
    return warning({
      cause: `${issuer} could not be checked (${reason})`,
      remedy: "ignore this if the login works: kubelogin also uses your proxy and this machine's CAs",
    });
  }
}

async function issuerNamedBy(issuer: string, args: readonly string[]): Promise<unknown> {
  const authorities = [
    ...flagValues(args, "--certificate-authority").map((file) => readFileSync(expandHome(file, homedir()))),
    ...flagValues(args, "--certificate-authority-data").map((data) => Buffer.from(data, "base64")),
  ];
  const request = https.get(`${issuer.replace(/\/$/, "")}/.well-known/openid-configuration`, {
    ca: authorities.length > 0 ? authorities : undefined,
    signal: timeLimit().abortSignal,
    agent: false,
  });
  const [response] = (await once(request, "response")) as [IncomingMessage];
  const document = await json(response).catch(() => undefined);
  if (response.statusCode === 200 || response.statusCode === 404) return childOf(document, "issuer");
  throw new Error(`it answers with status ${response.statusCode ?? 0}`);
}
