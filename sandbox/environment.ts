import fs from "node:fs";
import path from "node:path";
import { SANDBOX_SETTINGS_FILE, SANDBOX_VARIABLE, type SandboxSettings } from "../core/contract/sandbox-settings";
import { CA_VARIABLE, TOKEN_VARIABLE } from "../core/contract/stack-description";
import type { ApiAccess } from "./api-client";
import { adminKubeconfig, tenantKubeconfig } from "./kubeconfig";
import { ON_PATH } from "./packages";
import { shellQuote } from "./processes";
import type { ObjectStore } from "./servers/object-store";
import { providerMirror, toolPath } from "./tools";

/** All that a client needs to know of a running sandbox. */
export interface SandboxAccess {
  readonly directory: string;
  readonly settings: SandboxSettings;
  readonly tenants: readonly string[];
  readonly admin: ApiAccess;
  readonly store: ObjectStore;
}

export const KUBECONFIG_FILE = "tenant.kubeconfig";
export const ADMIN_KUBECONFIG_FILE = "admin.kubeconfig";
export const AUDIT_LOG_FILE = "audit.log";
export const JOIN_FILE = "env.sh";

/** The compiled sandbox, also when this file runs from source, as it does in tests. */
export const COMPILED = __filename.endsWith(".ts") ? path.join(__dirname, "..", "dist", "sandbox") : __dirname;

/** The user's variables that hold a real cloud's credentials, or could send a request or state elsewhere. */
const WITHHELD = [
  "AWS_.*",
  "KUBE_.*",
  "KUBERNETES_(MASTER|SERVICE_HOST|SERVICE_PORT)",
  "HELM_KUBE.*",
  `TF_VAR_(${CA_VARIABLE}|${TOKEN_VARIABLE})`,
  "TF_(CLI_ARGS_init|DATA_DIR|PLUGIN_CACHE_DIR|WORKSPACE)",
  "(HTTPS?|ALL)_PROXY",
  "(https?|all)_proxy",
].join("|");

export function isWithheld(name: string): boolean {
  return new RegExp(`^(${WITHHELD})$`).test(name);
}

/** The variables that the sandbox sets, apart from PATH. */
function sandboxVariables({ directory, settings, store }: SandboxAccess): Record<string, string> {
  const inside = (name: string): string => path.join(directory, name);
  return {
    [SANDBOX_VARIABLE]: directory,
    KUBECONFIG: settings.kubeconfig,
    KUBECACHEDIR: inside("kube-cache"),
    NODE_EXTRA_CA_CERTS: inside("ca.crt"),
    AWS_ACCESS_KEY_ID: store.credentials.accessKeyId,
    AWS_SECRET_ACCESS_KEY: store.credentials.secretAccessKey,
    AWS_REGION: settings.state.region,
    AWS_ENDPOINT_URL: settings.state.endpoint,
    AWS_CONFIG_FILE: "/dev/null",
    AWS_SHARED_CREDENTIALS_FILE: "/dev/null",
    AWS_EC2_METADATA_DISABLED: "true",
    TF_CLI_CONFIG_FILE: inside("terraform.rc"),
    TF_CLI_ARGS_providers_lock: shellQuote(`-fs-mirror=${providerMirror()}`),
    // Not the project's cdktf.out: the lock files and backend settings that a sandbox leaves would break a real deploy.
    CDKTF_OUTPUT: inside("cdktf.out"),
    CDKTF_OUTDIR: inside("cdktf.out"),
    CHECKPOINT_DISABLE: "1",
    DISABLE_VERSION_CHECK: "1",
  };
}

function binDirectory({ directory }: SandboxAccess): string {
  return path.join(directory, "bin");
}

/** The whole environment of a command in the sandbox. */
export function sandboxEnvironment(access: SandboxAccess, outside = process.env): NodeJS.ProcessEnv {
  return {
    ...Object.fromEntries(Object.entries(outside).filter(([name]) => !isWithheld(name))),
    ...sandboxVariables(access),
    PATH: [binDirectory(access), outside.PATH].filter(Boolean).join(path.delimiter),
  };
}

/** Writes every file that the environment names. */
export function writeClientFiles(access: SandboxAccess): void {
  const { directory, settings, tenants, admin } = access;
  const write = (name: string, content: string, mode = 0o600): void =>
    fs.writeFileSync(path.join(directory, name), content, { mode });

  write(SANDBOX_SETTINGS_FILE, `${JSON.stringify(settings, undefined, 2)}\n`);
  write(KUBECONFIG_FILE, tenantKubeconfig(settings, tenants));
  write(ADMIN_KUBECONFIG_FILE, adminKubeconfig(admin));
  write("ca.crt", admin.ca);
  write("terraform.rc", terraformConfiguration(providerMirror()));
  write(JOIN_FILE, joinScript(access));

  fs.mkdirSync(binDirectory(access));
  for (const [bundle, programs] of ON_PATH) {
    for (const program of programs) fs.symlinkSync(toolPath(program, bundle), path.join(binDirectory(access), program));
  }
  write("bin/kubectl-oidc_login", pluginScript(directory), 0o700);
}

/** The CLI configuration that installs providers from this mirror, and from nowhere else. */
export function terraformConfiguration(mirror: string): string {
  return `disable_checkpoint = true
provider_installation {
  filesystem_mirror {
    path = ${JSON.stringify(mirror)}
  }
}
`;
}

function joinScript(access: SandboxAccess): string {
  return [
    `for name in $(env | sed -nE 's/^(${WITHHELD})=.*/\\1/p' | cut -d= -f1); do unset "$name"; done; unset name`,
    ...Object.entries(sandboxVariables(access)).map(([name, value]) => `export ${name}=${shellQuote(value)}`),
    `export PATH=${shellQuote(binDirectory(access))}:"$PATH"`,
    "",
  ].join("\n");
}

/**
 * The script that starts the login plugin. It passes the sandbox's directory and unsets the extra CAs, which would
 * double Node's start-up time.
 */
function pluginScript(directory: string): string {
  const command = [process.execPath, path.join(COMPILED, "oidc-login", "main.js"), directory];
  return `#!/bin/sh\nunset NODE_EXTRA_CA_CERTS NODE_OPTIONS\nexec ${command.map(shellQuote).join(" ")} "$@"\n`;
}
