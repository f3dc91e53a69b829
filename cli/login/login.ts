import { spawn } from "node:child_process";
import { type StackDescription, TOKEN_VARIABLE } from "../../platform/stack-description";
import { UserError } from "../../platform/user-error";
import { givenToken, tenantAccess } from "../cluster/access";
import { ClusterError, LOGIN_PROMPT } from "../cluster/failures";
import { Kubectl } from "../cluster/kubectl";
import type { Format } from "../options";
import { loadStack } from "../stack/synthesize";
import { oneLine, printJson, printProgress, printResult } from "../terminal";
import { identify, signedInAs } from "./identity";
import { type Plugin, pluginOf } from "./plugin";

/** Fills the plugin's token cache, and proves that the provider will get in without a prompt. */
export async function login(name: string, format: Format): Promise<void> {
  const { description: stack } = await loadStack(name);
  const plugin = pluginOf(stack.connection);
  if (plugin) await runPlugin(plugin, stack);
  else printProgress(`${givenToken() ? `TF_VAR_${TOKEN_VARIABLE}` : "The kubeconfig's user"} needs no login.`);

  const identity = await identify(new Kubectl(tenantAccess(stack))).catch((error: unknown) => {
    if (!plugin || !(error instanceof ClusterError) || !LOGIN_PROMPT.test(error.output)) throw error;
    throw new UserError("the login was not kept, so Terraform would wait for another; check the --token-cache flags");
  });
  const { username = null, groups = [] } = identity;
  if (format === "json") printJson({ stack: stack.name, tenant: stack.tenant, username, groups });
  else printResult(oneLine(`${stack.name}: ${signedInAs(identity)}`));
}

/** The plugin talks to the person on stdin and stderr. Its stdout is the token, which nobody is to see. */
function runPlugin({ command, args, env, apiVersion }: Plugin, stack: StackDescription): Promise<void> {
  const request = { apiVersion, kind: "ExecCredential", spec: { interactive: true } };
  const child = spawn(command, args, {
    env: { ...process.env, ...env, KUBERNETES_EXEC_INFO: JSON.stringify(request) },
    stdio: ["inherit", "ignore", "pipe"],
  });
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
  // A person has seen the prompts, so only what came after them can be the cause.
  const lines = stderr.split("\n");
  const afterPrompts = lines.slice(lines.findLastIndex((line) => LOGIN_PROMPT.test(line)) + 1).join("\n");
  const error = new ClusterError(afterPrompts, stack.name, "login");
  if (error.failure !== undefined && error.failure !== "apiUnreachable") return error;
  const remedy = 'try again, or with no browser on this machine use Connection.oidc({ grant: "authcode-keyboard" })';
  return new UserError(`the login did not finish, for the reason above; ${remedy}`);
}
