import { spawnSync } from "node:child_process";
import { flagValues } from "../../core/kubernetes/kubeconfig";
import { CACHE_DIRECTORY_FLAG, type CacheFault, cacheFaults, isRelativePath } from "../../core/kubernetes/kubelogin";
import type { StateDescription } from "../../core/contract/stack-description";
import { INSTALL_KUBELOGIN } from "../../client/api/diagnoses";
import type { Plugin } from "../lib/login/plugin";
import { failed, ok, type Outcome, skipped, TIME_LIMIT_SECONDS, warning } from "./finding";

/** The newest Node.js for which the cdktf CLI ships the native module that it runs Terraform with. */
const NEWEST_NODE = 22;

export function checkNode(version: string): Outcome {
  if (parseInt(version) <= NEWEST_NODE) return ok(`Node.js ${version}`);
  return warning({
    cause: `the cdktf CLI has no build for Node.js ${version}`,
    remedy: `if \`cdktf deploy\` does not start, use Node.js ${NEWEST_NODE}`,
  });
}

export function checkTerraform({ requiredVersion, passphraseVariable }: StateDescription): Outcome {
  const command = process.env.TERRAFORM_BINARY_NAME ?? "terraform";
  const [, engine, version] = /^(Terraform|OpenTofu) v(\d+\.\d+\.\d+)/m.exec(outputOf(command, ["version"])) ?? [];
  const useTofu = "set TERRAFORM_BINARY_NAME=tofu";
  if (engine === undefined || version === undefined) {
    const remedy = `install Terraform ${requiredVersion} and put it on PATH, or for OpenTofu ${useTofu}`;
    return failed({ cause: `${command} cannot be run`, remedy });
  }
  if (!satisfies(version, requiredVersion)) {
    return failed({
      cause: `this is ${engine} ${version}, and the stack's state needs ${requiredVersion}`,
      remedy: "install a matching version, or set state.oldTerraform to the version that you use",
    });
  }
  if (passphraseVariable !== undefined && engine !== "OpenTofu") {
    return failed({
      cause: "Terraform cannot encrypt state with a passphrase",
      remedy: `install OpenTofu and ${useTofu}`,
    });
  }
  return ok(`${engine} ${version}`);
}

/** Whether a version meets a stack's `required_version`, which is like `>= 1.10.0` or `~> 1.5.0`. */
function satisfies(version: string, constraint: string): boolean {
  const [operator, least = ""] = constraint.split(" ");
  const isRecent = version.localeCompare(least, "en", { numeric: true }) >= 0;
  return isRecent && (operator === ">=" || version.startsWith(least.replace(/\d+$/, "")));
}

export function checkKubectl(): Outcome {
  const version = /"gitVersion": "v([^"]+)"/.exec(outputOf("kubectl", ["version", "--client", "--output=json"]))?.[1];
  if (version !== undefined) return ok(`kubectl ${version}`);
  return failed({ cause: "kubectl cannot be run", remedy: "install it and put it on PATH" });
}

/** Recognises Azure's tool, which is also called kubelogin, by the git hash in its version output. */
const AZURE_KUBELOGIN = /git hash:/;

export function checkKubelogin(plugin: Plugin | undefined): Outcome {
  if (!plugin || flagValues(plugin.args, "--oidc-issuer-url").length === 0)
    return skipped("the login does not use kubelogin");
  const leading = plugin.args.slice(0, Math.max(plugin.args.indexOf("get-token"), 0));
  const output = outputOf(plugin.command, [...leading, "--version"], plugin.env);
  const version = /^kubelogin version v?(\S+)/m.exec(output)?.[1];
  if (version !== undefined && !AZURE_KUBELOGIN.test(output)) {
    const fault = cacheFaults(plugin.args)[0] ?? relativeCache(plugin.args);
    return fault ? warning(fault) : ok(`int128/kubelogin ${version}`);
  }
  const isAzures = AZURE_KUBELOGIN.test(output) || AZURE_KUBELOGIN.test(outputOf("kubelogin", ["--version"]));
  const cause = isAzures ? "the installed kubelogin is Azure's" : "the kubelogin plugin is missing";
  return failed({ cause, remedy: INSTALL_KUBELOGIN });
}

/** Finds a relative token cache path. Synth makes a connection's path absolute, but cannot edit a kubeconfig. */
function relativeCache(args: readonly string[]): CacheFault | undefined {
  const directory = flagValues(args, CACHE_DIRECTORY_FLAG).at(-1);
  if (directory === undefined || !isRelativePath(directory)) return undefined;
  return {
    cause: `${CACHE_DIRECTORY_FLAG}=${directory} is relative, and Terraform runs in another directory than \`login\``,
    remedy: "make the path absolute in the kubeconfig",
  };
}

/** A program's output, or empty text if it fails. */
function outputOf(command: string, args: readonly string[], env?: Plugin["env"]): string {
  const { status, stdout, stderr } = spawnSync(command, args, {
    encoding: "utf8",
    env: { ...process.env, ...env, CHECKPOINT_DISABLE: "1" },
    timeout: TIME_LIMIT_SECONDS * 1000,
    killSignal: "SIGKILL",
  });
  return status === 0 ? stdout + stderr : "";
}
