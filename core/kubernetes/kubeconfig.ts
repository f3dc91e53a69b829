import { z } from "zod";
import { UserError } from "../basics/user-error";
import { formatPath, type Path } from "../basics/values";
import { listOf, quote } from "../basics/wording";
import { decodeText } from "../yaml/encoding";
import { parseYaml } from "../yaml/parse";

const text = z.string().nullish();

const cluster = z.object({
  server: text,
  "certificate-authority-data": text,
  "certificate-authority": text,
  "tls-server-name": text,
  "proxy-url": text,
});
const exec = z.object({
  apiVersion: text,
  command: text,
  args: z.array(z.string()).nullish(),
  env: z.array(z.object({ name: z.string(), value: text })).nullish(),
});
const user = z.object({ exec: exec.nullish() });
const context = z.object({ cluster: text, user: text, namespace: text });

const kubeconfig = z.object({
  "current-context": text,
  clusters: z.array(z.object({ name: z.string(), cluster })).nullish(),
  users: z.array(z.object({ name: z.string(), user: user.nullish() })).nullish(),
  contexts: z.array(z.object({ name: z.string(), context })).nullish(),
});

/** The parts of a kubeconfig that say where to connect and how to sign in. */
export type Kubeconfig = z.infer<typeof kubeconfig>;
export type KubeconfigCluster = z.infer<typeof cluster>;
export type KubeconfigExec = z.infer<typeof exec>;

export function parseKubeconfig(bytes: Uint8Array, file: string): Kubeconfig {
  const parsed = kubeconfig.safeParse(parseYaml(decodeText(bytes, file), file));
  if (parsed.success) return parsed.data;
  const place = formatPath((parsed.error.issues[0]?.path ?? []) as Path) || "its top level";
  throw new UserError(
    `${file} is not a kubeconfig: ${place} has the wrong form; replace the file with the kubeconfig that you were issued`,
  );
}

export function clusterOfContext(config: Kubeconfig, name: string): KubeconfigCluster | undefined {
  const clusterName = config.contexts?.find((entry) => entry.name === name)?.context.cluster;
  return config.clusters?.find((entry) => entry.name === clusterName)?.cluster;
}

export function execOfContext(config: Kubeconfig, name: string): KubeconfigExec | undefined {
  const userName = config.contexts?.find((entry) => entry.name === name)?.context.user;
  return config.users?.find((entry) => entry.name === userName)?.user?.exec ?? undefined;
}

/** The values that exec arguments give a flag, as `--flag=value` or as `--flag value`. The last one wins. */
export function flagValues(args: readonly string[], flag: string): string[] {
  return args.flatMap((argument, index) => {
    if (argument === flag) return args.slice(index + 1, index + 2);
    return argument.startsWith(`${flag}=`) ? [argument.slice(flag.length + 1)] : [];
  });
}

/** The cluster entry whose URL is `server`, or else the cluster of the tenant's context, or else the only cluster. */
export function findCluster(config: Kubeconfig, file: string, server: string, tenant: string): KubeconfigCluster {
  const clusters = (config.clusters ?? []).map((entry) => entry.cluster);
  const ofTenant = clusterOfContext(config, tenant);
  const found =
    [ofTenant, ...clusters].find((entry) => sameServer(entry?.server, server)) ??
    ofTenant ??
    (clusters.length === 1 ? clusters[0] : undefined);
  if (found) return found;
  const contexts = (config.contexts ?? []).map(({ name }) => quote(name));
  const has = contexts.length > 0 ? ` (it has ${listOf(contexts, "and")})` : "";
  throw new UserError(
    `${file} has no cluster at ${server} and no context ${quote(tenant)}${has}; replace the file with the kubeconfig that you were issued`,
  );
}

/** Whether two URLs name the same server, ignoring a default port and a final slash. */
export function sameServer(a: string | null | undefined, b: string): boolean {
  const normal = (url: string): string => (URL.canParse(url) ? new URL(url).href : url).replace(/\/$/, "");
  return typeof a === "string" && normal(a) === normal(b);
}
