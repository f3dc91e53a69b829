// Facts of int128/kubelogin 1.36. Terraform hides its prompts, so a deploy works only with the token that `login` cached.
import { flagValues } from "./kubeconfig";

/** Why a token that one run of kubelogin cached may be missed by the next. */
export interface CacheFault {
  readonly cause: string;
  readonly remedy: string;
}

export const CACHE_DIRECTORY_FLAG = "--token-cache-dir";

/** The flags that name a file to read. */
export const FILE_FLAGS = ["--certificate-authority", "--local-server-cert", "--local-server-key"];

/** The flags that kubelogin holds in a Go map, which enters the cache's key in an order that varies between runs. */
const MAP_FLAGS = ["--oidc-auth-request-extra-params", "--oidc-request-header"];

/** The arguments that defeat the token cache. Empty for a non-interactive grant, which works without the cache. */
export function cacheFaults(args: readonly string[]): CacheFault[] {
  const grant = grantOf(args);
  const hasPassword = Boolean(flagValues(args, "--password").at(-1));
  if (grant === "client-credentials" || (grant === "password" && hasPassword)) return [];
  const consequence = "so Terraform would need a login that nobody can answer";
  if (flagValues(args, "--token-cache-storage").at(-1) === "none") {
    return [{ cause: `--token-cache-storage=none keeps no token, ${consequence}`, remedy: "use disk or keyring" }];
  }
  // Only the two authcode grants use the extra parameters.
  const inKey = grant.startsWith("authcode") ? MAP_FLAGS : MAP_FLAGS.slice(1);
  return inKey
    .filter((flag) => new Set(flagValues(args, flag).flatMap(keysOf)).size > 1)
    .map((flag) => ({
      cause: `with more than one ${flag} entry kubelogin misses its cached token in some runs, ${consequence}`,
      remedy: "keep one entry",
    }));
}

/** Whether kubelogin resolves a path against its working directory. It reads any leading `~` as the home directory. */
export function isRelativePath(path: string): boolean {
  return !/^([~/\\]|[a-z]:)/i.test(path);
}

/** Rewrites each value of these flags, whether it is given as `--flag=value` or as `--flag value`. */
export function mapFlagValues(
  args: readonly string[],
  flags: readonly string[],
  rewrite: (value: string) => string,
): string[] {
  return args.map((argument, index) => {
    if (flags.includes(args[index - 1] ?? "")) return rewrite(argument);
    const flag = flags.find((name) => argument.startsWith(`${name}=`));
    return flag === undefined ? argument : `${flag}=${rewrite(argument.slice(flag.length + 1))}`;
  });
}

function grantOf(args: readonly string[]): string {
  const grant = flagValues(args, "--grant-type").at(-1) ?? "auto";
  if (grant !== "auto") return grant;
  return flagValues(args, "--username").at(-1) ? "password" : "authcode";
}

/** The keys of `a=1,b=2`. A value with a single `=` is one entry, whatever commas it has. */
function keysOf(value: string): string[] {
  const entries = value.split("=").length > 2 ? (value.match(/"(?:[^"]|"")*"|[^,]+/g) ?? []) : [value];
  return entries.map((entry) => entry.replace(/^"|=.*/gs, ""));
}
