import fc from "fast-check";
import { Manifests, Redis, Secret } from "../../constructs";
import type { Report } from "../../core/review/report";
import { newCluster } from "../support/cluster";
import { report } from "../support/review";
import { succeed } from "../support/sandbox";
import { deployment } from "../support/workloads";

// Each Deployment is one case: someone edits a field, the code changes or not, and the review must say what the deploy
// then does. For other cases: PREDICTION_SEED=7 npm test -- workloads-predictions
const seed = Number(process.env.PREDICTION_SEED ?? 24);

const container = (object: any) => object.spec.template.spec.containers[0];
const inContainer = (fields: object) => ({
  spec: { template: { spec: { containers: [{ name: "web", ...fields }] } } },
});

/** Each field has three values: as first deployed, as someone else sets it, and a third. */
const FIELDS = {
  image: {
    path: "spec.template.spec.containers[web].image",
    values: ["app:1", "app:hotfix", "app:2"],
    read: (object: any) => container(object).image,
    patch: (image: unknown) => inContainer({ image }),
  },
  replicas: {
    path: "spec.replicas",
    values: [1, 3, 2],
    read: (object: any) => object.spec.replicas,
    patch: (replicas: unknown) => ({ spec: { replicas } }),
  },
  label: {
    path: "metadata.labels.tier",
    values: ["web", "edge", "api"],
    read: (object: any) => object.metadata.labels.tier,
    patch: (tier: unknown) => ({ metadata: { labels: { tier } } }),
  },
};

const cases = fc.record({
  field: fc.constantFrom(...(Object.keys(FIELDS) as (keyof typeof FIELDS)[])),
  editor: fc.constantFrom("kubectl-set", "kubectl-edit", "helm", "a-controller", "an-applier", "a-remover"),
  code: fc.constantFrom("unchanged", "another field", "their value", "a third value", "without the field"),
  token: fc.constantFrom("none", "checksum", "variable"),
  isForced: fc.constantFrom(false, false, true),
});

/** The emergency fix that a deploy once undid, and the same for a body that has no token. */
const HOTFIX = {
  field: "image",
  editor: "kubectl-set",
  code: "unchanged",
  token: "checksum",
  isForced: false,
} as const;
const CASES = [HOTFIX, { ...HOTFIX, token: "none" as const }, ...fc.sample(cases, { seed, numRuns: 30 })]
  // A container must have an image.
  .filter(({ field, editor, code }) => field !== "image" || (editor !== "a-remover" && code !== "without the field"))
  .filter(({ field, editor }) => editor !== "a-remover" || field === "label")
  .map((one, index) => ({ ...one, name: `case-${index}`, key: `Deployment/default/case-${index}` }));
type Case = (typeof CASES)[number];

function valueInCode({ field, code }: Case) {
  const [first, theirs, third] = FIELDS[field].values;
  return { unchanged: first, "another field": first, "their value": theirs, "a third value": third }[code as string];
}

function manifestOf(one: Case, isEdited: boolean, tokens: Record<string, unknown>) {
  const valueOf = (field: Case["field"]) =>
    isEdited && field === one.field ? valueInCode(one) : FIELDS[field].values[0];
  const object = deployment(one.name);
  object.metadata.labels = { team: "shop", tier: valueOf("label") };
  object.spec.replicas = valueOf("replicas");
  object.spec.minReadySeconds = isEdited && one.code === "another field" ? 2 : 1;
  object.spec.template.metadata.annotations = { "checksum/cache": tokens[one.token] };
  object.spec.template.spec.containers = [{ name: "web", image: valueOf("image") }];
  return object;
}

/** What the review says that the field will be after the deploy. `live` is its value before. */
function predicted({ changes, drift }: Report, one: Case, live: unknown) {
  const fieldIn = <T extends { path: string }>(entries: readonly { object: string; fields: readonly T[] }[]) =>
    entries.find(({ object }) => object === one.key)?.fields.find(({ path }) => path === FIELDS[one.field].path);
  const drifted = fieldIn(drift);
  const outcomes = {
    keeps: live,
    reverts: drifted?.before,
    overwrites: fieldIn(changes)?.after,
    conflicts: "a conflict",
  };
  return drifted ? outcomes[drifted.deploy] : "not reported";
}

test(`after edits by other field managers, a deploy does what its review says (seed ${seed})`, async () => {
  const cluster = await newCluster();
  const { apps, kubectl, tenant } = cluster;
  await succeed(tenant.apply("Redis", "cache", {}));
  apps.env.TF_VAR_salt = "hunter2-hunter2";
  const declare = (isEdited: boolean, forced: readonly string[] = []) =>
    cluster.declare((stack) => {
      const cache = new Redis(stack.cluster.stack, "cache");
      const { checksum } = stack.bind(cache, { namespace: "default", name: "cache" });
      const tokens = { none: "plain", checksum, variable: Secret.variable("salt") };
      for (const one of CASES) {
        const forceConflicts = one.isForced || forced.includes(one.key);
        const objects = [manifestOf(one, isEdited, tokens)];
        new Manifests(stack, one.name, { namespace: "default", objects, forceConflicts, waitForReady: false });
      }
    });
  const readValues = async () => {
    const live = await cluster.live("deployments");
    return CASES.map(({ name, field }) => FIELDS[field].read(live[`Deployment/${name}`]));
  };

  await declare(false).deploy();
  for (const { name, field, editor } of CASES) {
    const patch = FIELDS[field].patch(editor === "a-remover" ? null : FIELDS[field].values[1]);
    const applied = {
      apiVersion: "apps/v1",
      kind: "Deployment",
      ...patch,
      metadata: { ...(patch as any).metadata, name },
    };
    const how =
      editor === "an-applier"
        ? ["apply", "--server-side", "--force-conflicts", "--filename=-"]
        : ["patch", "deployment", name, `--patch=${JSON.stringify(patch)}`];
    await kubectl([...how, `--field-manager=${editor}`], applied);
  }
  const edited = await readValues();

  // One conflict stops the whole deploy, which names them all.
  const first = await report(declare(true));
  const conflicts = CASES.filter((one, index) => predicted(first, one, edited[index]) === "a conflict");
  const stopped = await apps.apply();
  const describe = (keys: readonly unknown[]) => CASES.filter(({ key }) => keys.includes(key));
  expect(describe(stopped.text.match(/Deployment\/default\/case-\d+/g) ?? [])).toEqual(conflicts);
  expect(describe(first.risks.filter(({ refused }) => refused).map(({ object }) => object))).toEqual(conflicts);
  expect(conflicts.slice(0, 2)).toEqual(CASES.slice(0, 2));
  expect([stopped.code, await readValues()]).toEqual([1, edited]);

  const second = await report(
    declare(
      true,
      conflicts.map(({ key }) => key),
    ),
  );
  await apps.deploy();
  const deployed = await readValues();
  expect(CASES.map((one, index) => ({ ...one, value: deployed[index] }))).toEqual(
    CASES.map((one, index) => ({ ...one, value: predicted(second, one, edited[index]) })),
  );
  const outcomes = second.drift.flatMap(({ fields }) => fields.map(({ deploy }) => deploy));
  expect(new Set(outcomes)).toEqual(new Set(["keeps", "reverts", "overwrites"]));
});
