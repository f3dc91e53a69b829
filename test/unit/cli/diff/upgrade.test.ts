import { TerraformVariable } from "cdktf";
import { parse } from "yaml";
import { previewOf, upgradeMarkdown, upgradeText } from "../../../../cli/diff/upgrade";
import { BackupPlan, Kafka, Postgres, Redis, type TenantStack, TenantObject } from "../../../../constructs";
import { descriptionIn } from "../../../../core/contract/stack-description";
import type { Platform } from "../../../../core/platform/releases";
import { previewUpgrade, type UpgradePreview } from "../../../../core/review/upgrade-preview";
import { EnvironmentStack } from "../../../../stacks/environment-stack";
import { ENVIRONMENTS } from "../../../../stacks/environments";
import { examplesOn } from "../../../support/examples";
import { newApp, newStack, synthesized } from "../../../support/synth";

function previewFor(stack: TenantStack, target: Platform) {
  const config = synthesized(stack);
  return previewOf({ config, description: descriptionIn(config, "cdk.tf.json") } as any, target);
}

function previewSpec(kind: string, spec: string, from: Platform = "1.4", to: Platform = "1.6") {
  const manifest = { kind, metadata: { name: "demo" }, spec: parse(`{${spec}}`) };
  return previewUpgrade({ name: "test", tenant: "tenant-acme", platform: from }, [manifest], to);
}

/** The notes about fields. Restarts have none. */
const fieldNotes = ({ notes }: UpgradePreview) =>
  notes.filter(({ path }) => path).map(({ effect, path, release }) => `${effect} ${path!.slice(5)} ${release}`);

const GROUP = "minReplicas: 1, maxReplicas: 3, instanceType: u1.medium, diskSize: 20Gi";
const CLUSTER = "version: v1.33, nodeHealthCheck: {maxUnhealthy: '0'}";
const CLASS = "changes storageClass 1.6";

test("the example's prod", () => {
  const { notes, unchecked } = previewFor(new EnvironmentStack(newApp(), "prod", ENVIRONMENTS.prod), "1.6");
  expect(unchecked).toEqual([]);
  expect(notes.map(({ effect, object, release, path }) => [effect, object, release, path].join(" ").trim())).toEqual([
    "rewritten VirtualMachine/bastion 1.4",
    "default Kubernetes/main 1.6 spec.nodeHealthCheck.maxUnhealthy",
    "changes Kubernetes/main 1.6 spec.storageClass",
    "restarts Postgres/app-db 1.5",
    "restarts Postgres/app-db 1.6",
    "restarts Kafka/events 1.5",
    "restarts VirtualMachine/bastion 1.5",
    ...Array(2).fill("restarts Kubernetes/main 1.5"),
    ...Array(3).fill("restarts Kubernetes/main 1.6"),
  ]);
});

test.each([
  ["Kafka", "external: true", ["default tls.enabled 1.5"]],
  ["NATS", "external: true, users: {a: {}}", ["default tls.enabled 1.5"]],
  ["Kafka", "", []],
  ["FoundationDB", "", ["default imageType 1.5"]],
  ["FoundationDB", "imageType: unified", []],
  ["FoundationDB", "imageType: split", ["changes imageType 1.5"]],
  ["MariaDB", "version: v11.4, replicas: 1", ["changes replicas 1.5", "changes resources.memory 1.6"]],
  ["MariaDB", "version: v11.4, resources: {memory: 16Gi}", []],
  ["Postgres", "version: v17", []],
  ["Kubernetes", `${CLUSTER}, nodeGroups: {md0: {${GROUP}, roles: []}}`, [CLASS]],
  ["Kubernetes", `${CLUSTER}, nodeGroups: {md0: {${GROUP}}}`, ["default nodeGroups.md0.roles 1.6", CLASS]],
  ["Kubernetes", `${CLUSTER}, nodeGroups: {work: {${GROUP}}}`, ["rewritten nodeGroups.md0 1.6", CLASS]],
  [
    "Kubernetes",
    `version: v1.30, nodeHealthCheck: {maxUnhealthy: '0'}, addons: {fluxcd: {enabled: true}}`,
    ["refused version 1.6", "rewritten version 1.6", CLASS, "warns addons.fluxcd.enabled 1.6"],
  ],
])("%s {%s}", (kind, spec, expected) => {
  expect(fieldNotes(previewSpec(kind, spec))).toEqual(expected);
});

test("a note gives the values and the edit", () => {
  expect(previewSpec("FoundationDB", "").notes[0]).toMatchObject({
    message: 'is left out, and its default goes from "unified" to "split": every pod is replaced',
    edit: 'write imageType: "unified"',
  });
  expect(previewSpec("MariaDB", "resources: {memory: 2Gi}").notes[0].message).toContain("from 4096 to 512");
});

test("the edit for a field of the new release synthesizes on the old one, and removes the note", () => {
  const stack = newStack();
  const kafka = new Kafka(stack, "events", { external: true });
  expect(previewFor(stack, "1.5").notes[0].edit).toContain('override("tls.enabled", false)');
  kafka.override("tls.enabled", false);
  expect(fieldNotes(previewFor(stack, "1.5"))).toEqual([]);
});

test("a backup plan is judged by what each release needs of its object", () => {
  const stack = newStack({ platform: "1.4" });
  const of = new Postgres(stack, "db", { version: "v17" });
  new BackupPlan(stack, "nightly", { of, schedule: "0 3 * * *", backupClass: "cozy-default" });
  expect(previewFor(stack, "1.6").notes.filter(({ object }) => object === "Plan/nightly")).toMatchObject([
    {
      effect: "refused",
      release: "1.5",
      message: expect.stringMatching(/^Postgres\/db /),
      edit: expect.stringContaining("enabled: true"),
    },
  ]);
});

test("only the releases on the way count", () => {
  const releasesOf = (from: Platform, to: Platform) =>
    previewSpec("Postgres", "", from, to).notes.map(({ release }) => release);
  expect([releasesOf("devspace", "1.4"), releasesOf("1.4", "1.5"), releasesOf("1.5", "1.6")]).toEqual([
    [],
    ["1.5"],
    ["1.6"],
  ]);
});

test("no example is refused after an upgrade", () => {
  const manifests = examplesOn("devspace").map(({ manifest }) => manifest);
  const { notes } = previewUpgrade({ name: "test", tenant: "tenant-acme", platform: "devspace" }, manifests, "1.6");
  expect(notes.length).toBeGreaterThan(20);
  expect(notes.filter(({ effect }) => ["refused", "ignored"].includes(effect))).toEqual([]);
});

test("what the preview cannot judge is named, in both formats", () => {
  const stack = newStack();
  new TenantObject(stack, "cache", { kind: "Valkey" });
  new Redis(stack, "plain");
  new Kafka(stack, "events", { external: new TerraformVariable(stack, "external", { type: "bool" }).booleanValue });
  const preview = previewFor(stack, "1.5");
  expect(preview.unchecked.map(({ object }) => object)).toEqual(["Valkey/cache", "Kafka/events"]);
  expect(upgradeText(preview, (_style, text) => text)).toMatch(
    /^test, from devspace to 1.5: 1 change in 1 object\n\n {2}restarts {2}Kafka\/events \(1.5\): .+\n {12}edit: none\n\nNot fully/,
  );
  expect(upgradeMarkdown(preview)).toContain("- `Valkey/cache`: this package does not know its kind");
});

test.each(["1.4", "1.5"] as const)("%s is no upgrade of 1.5", (target) => {
  expect(() => previewFor(newStack({ platform: "1.5" }), target)).toThrow(`"${target}" is no upgrade`);
});
