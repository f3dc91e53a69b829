import { findKind } from "../../platform/catalogue";
import { atLeast, type Platform, type Release } from "../../platform/releases";
import { fieldOf, forEachField } from "../../platform/schema/field";
import { currentPreset } from "../../platform/sizing/sizes";
import { canonicalJson, isFields } from "../../basics/values";
import { type Draft, type Rule, spec } from "../draft";
import { leaveImplicitGroup, renameDiskSize } from "./cozystack-kubernetes";
import { moveMongoRoles } from "./cozystack-mongodb";
import { renameSubnets, replaceRunning, splitVirtualMachine } from "./cozystack-vm";

interface Change {
  /** The kinds that the rule applies to. All kinds if omitted. */
  readonly kinds?: readonly string[];
  /** The first release that needs the rule. All platforms if omitted. */
  readonly since?: Release;
  readonly rule: Rule;
}

/**
 * The rules, in the order in which they run. A manifest does not say which release it was written for, so where the
 * right value depends on the release, the rule warns and leaves the choice to the user.
 */
const CHANGES: readonly Change[] = [
  { kinds: ["MySQL"], rule: renameMySql },
  { kinds: ["MongoDB"], rule: moveMongoRoles },
  { kinds: ["VirtualPrivateCloud"], rule: listSubnets },
  { kinds: ["VMInstance"], rule: replaceRunning },
  { kinds: ["VMInstance"], rule: renameSubnets },
  { kinds: ["Tenant"], rule: removeIsolated },
  { rule: respellFields },
  // Before the rename, since the old name shows that the manifest is older than 1.6.
  { kinds: ["Kubernetes"], since: "1.6", rule: leaveImplicitGroup },
  { kinds: ["Kubernetes"], rule: renameDiskSize },
  { kinds: ["Kubernetes"], since: "1.6", rule: raiseKubernetesVersion },
  {
    kinds: ["Kubernetes"],
    rule: askUnless(["version"], "the default is newer in later releases; write the version that the cluster runs"),
  },
  {
    kinds: ["RabbitMQ"],
    rule: askUnless(["version"], 'the default is v4.2, but a broker made before 1.1 runs v3.13; if so, write "v3.13"'),
  },
  {
    kinds: ["Bucket"],
    rule: askUnless(
      ["users"],
      "since 1.1 only declared users get keys; add one for each client of the old shared keys",
    ),
  },
  {
    kinds: ["FoundationDB"],
    since: "1.5",
    rule: askUnless(
      ["imageType"],
      'the default is split since 1.5; write "unified" to keep what an older cluster runs',
    ),
  },
  { kinds: ["Kafka", "NATS", "Qdrant"], since: "1.5", rule: askAboutTls },
  { kinds: ["Postgres", "ClickHouse"], rule: askAboutSchedule },
  {
    kinds: ["Postgres"],
    rule: adviseIfOld(["databases"], "since 1.2 a database that the chart made is dropped unless it is listed here"),
  },
  {
    kinds: ["Kubernetes"],
    since: "1.6",
    rule: adviseIfOld(["nodeGroups"], "1.6 moves workers from Ubuntu to Talos, which replaces every node"),
  },
];

export function upgradeCozystack(drafts: readonly Draft[], platform: Platform): void {
  if (platform !== "devspace") splitVirtualMachines(drafts);
  const changes = CHANGES.filter(({ since }) => since === undefined || atLeast(platform, since));
  for (const draft of drafts) {
    for (const { kinds, rule } of changes) {
      if (kinds?.some((kind) => kind === draft.get(["kind"])) ?? true) rule(draft);
    }
  }
}

function splitVirtualMachines(drafts: readonly Draft[]): void {
  const nameOf = (draft: Draft): string =>
    canonicalJson([draft.get(["metadata", "namespace"]), draft.get(["metadata", "name"])]);
  const ofKind = (kind: string): Draft[] => drafts.filter((draft) => draft.get(["kind"]) === kind);
  const taken = new Set([...ofKind("VMDisk"), ...ofKind("VMInstance")].map(nameOf));
  for (const machine of ofKind("VirtualMachine")) {
    if (!taken.has(nameOf(machine))) splitVirtualMachine(machine);
    else
      machine.error(
        ["kind"],
        "would become a VMDisk and a VMInstance of the same name, but the input already has such an object; rename that object",
      );
  }
}

function renameMySql(draft: Draft): void {
  draft.becomeKind("MariaDB");
  draft.warn(["kind"], "Services and Secrets now start with mariadb- in place of mysql-; update the clients");
}

function listSubnets(draft: Draft): void {
  const subnets = draft.tree.at(spec("subnets"));
  if (!subnets || !isFields(subnets.value)) return;
  if (!subnets.children.every(([, subnet]) => subnet.takes("name") && !subnet.child("name"))) {
    draft.error(spec("subnets"), "is now a list of name and cidr, and an entry has another shape; rewrite it");
    return;
  }
  const items = subnets.children.map(([name, subnet]) => {
    draft.set(spec("subnets", name), { name, ...Object.fromEntries(subnet.children) });
    return subnet;
  });
  draft.set(spec("subnets"), items);
}

function removeIsolated(draft: Draft): void {
  if (draft.get(spec("isolated")) === false) {
    draft.warn(
      spec("isolated"),
      "no longer exists, and every tenant is isolated; check whether other tenants need to reach this tenant",
    );
  }
  draft.take(spec("isolated"));
}

/**
 * Updates preset and version names. Follows the kind's schema, so that a `resourcesPreset` among another chart's values
 * is left alone.
 */
function respellFields(draft: Draft): void {
  const kind = findKind(String(draft.get(["kind"])));
  if (!kind) return;
  forEachField(fieldOf(kind.schema), draft.get(spec()), (field, value, path) => {
    if (typeof value !== "string") return;
    if (path.at(-1) === "resourcesPreset" && field.type !== "free") draft.set(spec(...path), currentPreset(value));
    if (path.at(-1) === "version" && field.facts.mend) draft.set(spec(...path), field.facts.mend(value));
  });
}

function raiseKubernetesVersion(draft: Draft): void {
  if (draft.get(spec("version")) !== "v1.30") return;
  draft.set(spec("version"), "v1.31");
  draft.warn(spec("version"), "1.6 refuses v1.30 and upgrades such a cluster to v1.31; check the workloads against it");
}

function askAboutTls(draft: Draft): void {
  if (draft.get(spec("external")) !== true) return;
  const question = "since 1.5 an external service speaks TLS by default; write false to keep plaintext clients working";
  askUnless(["tls", "enabled"], question)(draft);
}

function askAboutSchedule(draft: Draft): void {
  if (draft.get(spec("backup", "enabled")) !== true || draft.get(spec("backup", "useSystemBucket")) === true) return;
  askUnless(["backup", "schedule"], "0.41 had a default, and now no backup is scheduled; write a schedule")(draft);
}

function askUnless(path: readonly string[], question: string): Rule {
  return (draft) => {
    if (!draft.has(spec(...path))) draft.warn(spec(...path), `is not set: ${question}`);
  };
}

function adviseIfOld(path: readonly string[], advice: string): Rule {
  return (draft) => {
    if (draft.isChanged) draft.advise(spec(...path), advice);
  };
}
