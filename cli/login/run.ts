import { spawn } from "node:child_process";
import { type StackDescription, TOKEN_VARIABLE } from "../../core/contract/stack-description";
import { UserError } from "../../core/basics/user-error";
import { givenToken, tenantAccess } from "../../client/api/access";
import { LOGIN_PROMPT } from "../../client/api/diagnoses";
import { ClusterError } from "../../client/api/failures";
import { Kubectl } from "../../client/api/kubectl";
import { atExit } from "../../client/process/at-exit";
import { killWithChildren } from "../../client/process/kill";
import type { Format } from "../lib/options";
import { loadStack } from "../../client/app/synthesize";
import { oneLine, printJson, printProgress, printResult } from "../../client/process/terminal";
import { identify, signedInAs } from "../lib/login/identity";
import { type Plugin, pluginOf } from "../lib/login/plugin";

/** Fills the plugin's token cache, and proves that the provider will get in without a prompt. */
export async function login(name: string, format: Format): Promise<void> {
  const { description: stack } = await loadStack(name);
  const plugin = pluginOf(stack.connection);
  if (plugin) await runPlugin(plugin, stack);
  else printProgress(`${givenToken() ? `TF_VAR_${TOKEN_VARIABLE}` : "The kubeconfig's user"} needs no login.`);

  const identity = await identify(new Kubectl(tenantAccess(stack))).catch((error: unknown) => {
    if (!plugin || !(error instanceof ClusterError) || !LOGIN_PROMPT.test(error.output)) throw error;
    throw new UserError(
      "the token was not cached, so Terraform would hang at a hidden login prompt; check the --token-cache flags",
    );
  });
  const { username = null, groups = [] } = identity;
  if (format === "json") printJson({ stack: stack.name, tenant: stack.tenant, username, groups });
  else printResult(oneLine(`${stack.name}: ${signedInAs(identity)}`));
}

/** Runs the login plugin, which prompts on stdin and stderr. Its stdout is discarded because it has the token. */
function runPlugin({ command, args, env, apiVersion }: Plugin, stack: StackDescription): Promise<void> {
  const request = { apiVersion, kind: "ExecCredential", spec: { interactive: true } };
  const child = spawn(command, args, {
    env: { ...process.env, ...env, KUBERNETES_EXEC_INFO: JSON.stringify(request) },
    stdio: ["inherit", "ignore", "pipe"],
  });
  // At a prompt kubelogin survives Ctrl-C, and would keep the token cache locked.
  const forget = atExit(() => killWithChildren(child));
  child.on("close", forget);
  let stderr = "";
  child.stderr.setEncoding("utf8").on("data", (chunk: string) => {
    stderr += chunk;
    process.stderr.write(chunk);
  });
  return new Promise((resolve, reject) => {
    child.on("error", () => reject(new UserError(`${command} cannot be started; install it and put it on PATH`)));
    child.on("close", (code) => (code === 0 ? resolve() : reject(loginFailure(stderr, stack))));
  });
}

function loginFailure(stderr: string, stack: StackDescription): UserError {
  // The user has answered the prompts, so only the output after them can be the cause.
  const lines = stderr.split("\n");
  const afterPrompts = lines.slice(lines.findLastIndex((line) => LOGIN_PROMPT.test(line)) + 1).join("\n");
  const error = new ClusterError(afterPrompts, stack.name, "login");
  if (error.failure !== undefined && error.failure !== "apiUnreachable") return error;
  // The issuer reports a wrong client id or redirect only to the browser, and kubelogin then times out.
  const remedy = LOGIN_PROMPT.test(stderr)
    ? 'if the browser showed an error, check the clientId and the redirect; with no browser on this machine, use Connection.oidc({ grant: "authcode-keyboard" })'
    : "check the flags in the connection's extraArgs or the kubeconfig";
  return new UserError(`the login did not finish, for the reason above; ${remedy}`);
}
