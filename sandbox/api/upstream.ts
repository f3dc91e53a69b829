import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseAllDocuments } from "yaml";
import { UserError } from "../../core/basics/user-error";
import { ApiClient, type Manifest } from "../api-client";
import { adminKubeconfig } from "../kubeconfig";
import { LOOPBACK, onFreePort, Server } from "../servers/server";
import { type ApiHome, installCrds } from "./aggregation";

/** Cozystack's own API server, to run in place of the stand-in. Both paths are absolute. */
export interface Upstream {
  /** The `cozystack-api` program. */
  readonly program: string;
  /** The source of the same release, which holds the definitions of its CRDs, kinds and roles. */
  readonly source: string;
}

const PACKAGES = "packages/system";
const FLUX_FILE = "internal/fluxinstall/manifests/fluxcd.yaml";
const CRD_FILES = [
  `${PACKAGES}/application-definition-crd/definition/cozystack.io_applicationdefinitions.yaml`,
  `${PACKAGES}/cozystack-controller/definitions/cozystack.io_workloadmonitors.yaml`,
  `${PACKAGES}/cozystack-controller/definitions/cozystack.io_workloads.yaml`,
];
const ROLES_FILE = `${PACKAGES}/cozystack-basics/templates/clusterroles.yaml`;

/** Checks both paths, and that the only network is loopback, since the program listens on every interface. */
export function checkUpstream({ program, source }: Upstream): void {
  const stats = fs.existsSync(program) ? fs.statSync(program) : undefined;
  if (!stats?.isFile() || (stats.mode & 0o111) === 0) {
    throw new UserError(`${program} is not a program. Give --cozystack-api the file built from cmd/cozystack-api.`);
  }
  const missing = [FLUX_FILE, ...CRD_FILES, ROLES_FILE].find((file) => !fs.existsSync(path.join(source, file)));
  if (missing) {
    throw new UserError(`${source} has no ${missing}. Give --cozystack-source the root of Cozystack's source.`);
  }
  const [exposed] = Object.entries(os.networkInterfaces()).find(([, all]) => all?.some((one) => !one.internal)) ?? [];
  if (exposed) {
    throw new UserError(
      `cozystack-api serves its metrics on every network interface, which here includes ${exposed}. ` +
        "Run the sandbox in a network namespace with loopback only, by putting this before the command: " +
        `unshare --map-root-user --net sh -c 'ip link set lo up && exec "$@"' sh`,
    );
  }
}

/** Installs the release's CRDs and kinds, starts its API server, and returns the port. */
export async function startUpstream({ directory, certificates, api }: ApiHome, upstream: Upstream): Promise<number> {
  const { program, source } = upstream;
  const helmReleases = read(source, FLUX_FILE).filter(({ metadata }) => metadata.name.startsWith("helmreleases."));
  await installCrds(api, [...helmReleases, ...CRD_FILES.flatMap((file) => read(source, file))]);
  // The server reads the kinds once, when it starts.
  for (const definition of definitionFiles(source).flatMap((file) => read(source, file))) await api.apply(definition);

  const kubeconfig = path.join(directory, "cozystack-api.kubeconfig");
  fs.writeFileSync(kubeconfig, adminKubeconfig(api.access));
  return onFreePort(async (port) => {
    const flags = {
      kubeconfig,
      "authentication-kubeconfig": kubeconfig,
      "authorization-kubeconfig": kubeconfig,
      "bind-address": LOOPBACK,
      "secure-port": port,
      "tls-cert-file": certificates.serving.certFile,
      "tls-private-key-file": certificates.serving.keyFile,
      "disable-admission-plugins": "MutatingAdmissionWebhook,ValidatingAdmissionWebhook",
      "enable-priority-and-fairness": false,
    };
    // Parts of the program ignore the flag, and would read ~/.kube/config without the variable.
    const server = new Server({ directory, program, flags, env: { KUBECONFIG: kubeconfig } });
    const direct = new ApiClient({ ...api.access, server: `https://${LOOPBACK}:${port}` });
    await server.started(() => direct.send("GET", "/readyz"));
    direct.close();
    return port;
  });
}

interface ClusterRole extends Manifest {
  readonly metadata: { readonly name: string; readonly labels?: Readonly<Record<string, string>> };
  readonly aggregationRule?: { readonly clusterRoleSelectors: readonly { readonly matchLabels: object }[] };
  readonly rules: readonly object[];
}

/** The rules of the release's roles, by name. Aggregated roles are filled in here, as no controller manager runs. */
export function upstreamRoles({ source }: Upstream): Record<string, readonly object[]> {
  const roles = read(source, ROLES_FILE) as ClusterRole[];
  const rulesOf = ({ aggregationRule, rules }: ClusterRole): readonly object[] => {
    if (!aggregationRule) return rules;
    const labels = aggregationRule.clusterRoleSelectors.flatMap(({ matchLabels }) => Object.keys(matchLabels));
    return roles.filter(({ metadata }) => labels.some((label) => metadata.labels?.[label])).flatMap(rulesOf);
  };
  return Object.fromEntries(roles.map((role) => [role.metadata.name, rulesOf(role)]));
}

function definitionFiles(source: string): string[] {
  return fs
    .readdirSync(path.join(source, PACKAGES))
    .map((name) => `${PACKAGES}/${name}/cozyrds`)
    .filter((folder) => fs.existsSync(path.join(source, folder)))
    .flatMap((folder) => fs.readdirSync(path.join(source, folder)).map((file) => `${folder}/${file}`));
}

function read(source: string, file: string): Manifest[] {
  const documents = parseAllDocuments(fs.readFileSync(path.join(source, file), "utf8"));
  return documents.map((document) => document.toJS() as Manifest | null).filter((manifest) => manifest !== null);
}
