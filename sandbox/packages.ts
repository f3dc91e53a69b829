/** Packages of conda-forge that are installed together, in a directory of their own. */
export interface Bundle {
  /** How its directory's name starts. */
  readonly name: string;
  /** For messages. */
  readonly title: string;
  readonly pins: readonly string[];
  readonly size: string;
}

export const PROVIDERS = [
  { namespace: "alekc", name: "kubectl", version: "2.1.3" },
  { namespace: "hashicorp", name: "null", version: "3.2.4" },
  { namespace: "hashicorp", name: "external", version: "2.4.0" },
];

export const TOOLS: Bundle = {
  name: "tools",
  title: "the sandbox's programs",
  size: "1.2 GB",
  pins: [
    "terraform=1.15.5",
    "opentofu=1.11.5",
    "kubernetes-server=1.34.3",
    "kubernetes-client=1.34.3",
    "kubernetes-helm=4.2.0",
    "etcd=3.4.16",
    "minio-server=2025.01.20",
    "openssl=4.0.1",
    ...PROVIDERS.map(({ name, version }) => `terraform-provider-${name}=${version}`),
  ],
};

/** nss_wrapper gives sshd a machine's login, which the host does not have. */
export const SSH: Bundle = {
  name: "ssh",
  title: "OpenSSH",
  size: "70 MB",
  pins: ["openssh=10.5p1", "nss_wrapper=1.1.16"],
};

/** By a spec's `version`: the release that the chart pins, or the nearest that conda-forge has. */
export const POSTGRES = {
  v13: postgres("13.23"),
  v14: postgres("14.20"),
  v15: postgres("15.15"),
  v16: postgres("16.11", "pgvector=0.7.4"),
  v17: postgres("17.7", "pgvector=0.8.1"),
  v18: postgres("18.1", "pgvector=0.8.1"),
};

export const REDIS = { v7: redis("7.4.7"), v8: redis("8.6.2") };

/** What the first run installs. Any other bundle is installed when an object first needs it. */
export const FIRST_BUNDLES = [TOOLS, POSTGRES.v17, POSTGRES.v18, REDIS.v8, SSH];

/** The programs on the sandbox's PATH. */
export const ON_PATH: readonly (readonly [Bundle, readonly string[]])[] = [
  [TOOLS, ["terraform", "tofu", "kubectl", "helm"]],
  [POSTGRES.v18, ["postgres", "psql", "pg_dump", "pg_restore", "pg_isready"]],
  [REDIS.v8, ["redis-server", "redis-cli"]],
  [SSH, ["ssh", "ssh-add", "ssh-agent", "ssh-keygen"]],
];

function postgres(version: string, ...extensions: string[]): Bundle {
  const pins = [`postgresql=${version}`, ...extensions];
  return { name: "postgres", title: `PostgreSQL ${version}`, size: "100 MB", pins };
}

function redis(version: string): Bundle {
  return { name: "redis", title: `Redis ${version}`, size: "50 MB", pins: [`redis-server=${version}`] };
}
