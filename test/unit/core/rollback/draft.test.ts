import { ownerMarks } from "../../../../core/contract/owner";
import { apiVersionOf } from "../../../../core/platform/groups";
import { findChanges } from "../../../../core/rollback/changes";
import { configure } from "../../../../core/rollback/configuration";
import { Draft } from "../../../../core/rollback/draft";
import { ComputedTexts, reveal } from "../../../../core/rollback/secrets";
import { factsOf, heldOf, US } from "../../../support/facts";

type Specs = Record<string, object>;

const RELEASED = { "cdktf-devspace/released": '["Postgres/db/databases/old"]' };

/** The rollback from `now`, which is also live, to `then`. `metadata` changes every live object. */
function draftOf(then: Specs, now: Specs, metadata: object = {}, state: object = {}) {
  const manifests = (specs: Specs) =>
    Object.entries(specs).map(([key, spec]) => {
      const [kind, name] = key.split("/");
      const annotations = { ...ownerMarks(US), ...(specs === now && RELEASED) };
      return { apiVersion: apiVersionOf(kind), kind, metadata: { name, namespace: "tenant-acme", annotations }, spec };
    });
  const held = (specs: Specs) =>
    manifests(specs).map((manifest) => ({
      key: `${manifest.kind}/${manifest.metadata.name}`,
      attributes: { yaml_body: JSON.stringify(manifest) },
    }));
  const live = manifests(now).map((manifest) => {
    const annotations = {
      ...manifest.metadata.annotations,
      "kubectl.kubernetes.io/last-applied-configuration": JSON.stringify(manifest),
    };
    return { ...manifest, metadata: { ...manifest.metadata, uid: "1", annotations, ...metadata } };
  });
  const facts = factsOf({ live, held: held(now), state });
  const unsettled = new Set<string>();
  const changes = findChanges(
    facts.state,
    { ...facts.state, objects: held(then).map((one) => heldOf(one)) },
    unsettled,
  );
  const draft = new Draft(changes, [], facts, {
    time: new Date("2026-12-01"),
    computed: new ComputedTexts(),
    unsettled,
  });
  return {
    ...{ draft, facts },
    specs: Object.fromEntries(draft.writes.map(({ key, manifest }) => [key, reveal(manifest).spec])),
    removed: draft.removals.map(({ key }) => key),
    kept: draft.kept.map(({ object, path = "", reason }) => `${`${object} ${path}`.trim()}: ${reason}`),
  };
}

const CACHE = { endpoints: ["10.0.0.1:80"] };

test("a group of settings that the revision lacks goes, except for what cannot be undone", () => {
  const { specs, kept } = draftOf(
    { "Kafka/bus": {} },
    { "Kafka/bus": { kafka: { size: "50Gi", resourcesPreset: "large" } } },
  );
  expect(specs).toEqual({ "Kafka/bus": { kafka: { size: "50Gi" } } });
  expect(kept).toEqual([expect.stringMatching(/^Kafka\/bus spec.kafka.size: /)]);
});

test("a default that was written out is not a change that was rolled back", () => {
  const { draft } = draftOf(
    { "Postgres/db": {} },
    {
      "Postgres/db": { replicas: 3, bootstrap: { enabled: false }, quorum: { minSyncReplicas: 0, maxSyncReplicas: 1 } },
    },
  );
  expect(draft.undone.map(({ steps }) => steps.join("."))).toEqual(["spec.quorum.maxSyncReplicas", "spec.replicas"]);
});

test("a removed user comes back without its password, and two swapped passwords stay swapped", () => {
  const users = (a: string, b: string) => ({ a: { password: a }, b: { password: b } });
  const { specs, kept } = draftOf(
    { "Postgres/db": { users: { ...users("first", "second"), gone: { password: "third", replication: true } } } },
    { "Postgres/db": { users: users("second", "first") } },
  );
  expect(specs).toEqual({ "Postgres/db": { users: { ...users("second", "first"), gone: { replication: true } } } });
  expect(kept).toEqual(
    ["a", "b", "gone"].map(
      (user) => `Postgres/db spec.users.${user}.password: a rollback leaves every secret as it is`,
    ),
  );
});

test("a deleted database is not made again without its data", () => {
  expect(draftOf({ "Postgres/db": {} }, {})).toMatchObject({
    specs: {},
    kept: [expect.stringContaining("Postgres/db: it would come back without its data")],
  });
});

test("an added object without data goes, unless it was only adopted, or another resource depends on it", () => {
  const added = { "HTTPCache/web": CACHE };
  expect(draftOf({}, added)).toMatchObject({ removed: ["HTTPCache/web"], kept: [] });
  expect(draftOf({}, added, { creationTimestamp: "2026-11-01T00:00:00Z" })).toMatchObject({
    removed: [],
    kept: [expect.stringContaining("adopted")],
  });
  const instances = [{ address: "dns_a_record.web", dependencies: ["kubectl_manifest.httpcache_web"] }];
  expect(draftOf({}, added, {}, { instances })).toMatchObject({
    removed: [],
    kept: ["HTTPCache/web: dns_a_record.web stays, and refers to it"],
  });
});

test("an object that another stack has taken over is neither written nor deleted", () => {
  const annotations = ownerMarks({ ...US, project: "billing" });
  const { draft, kept } = draftOf(
    { "Redis/a": { replicas: 3 } },
    { "Redis/a": {}, "HTTPCache/b": CACHE },
    { annotations },
  );
  expect([draft.writes, draft.removals]).toEqual([[], []]);
  expect(kept).toEqual([expect.stringContaining("project billing"), expect.stringContaining("project billing")]);
});

test("the configuration has no secret, and a key that was used up stays so", () => {
  const users = { app: { password: "hunter2" } };
  const { draft, facts } = draftOf({ "Postgres/db": { users, replicas: 3 } }, { "Postgres/db": { users } });
  const app = { config: { provider: {} }, description: facts.code.stack };
  const { config, variables } = configure(app, facts.state, draft, { revision: 1, undone: draft.undone });
  expect(Object.values(variables)).toEqual(["hunter2"]);
  expect(JSON.stringify(config)).not.toContain("hunter2");
  expect((config as any).resource.kubectl_manifest.postgres_db.yaml_body).toContain(
    JSON.stringify(RELEASED).slice(1, -1),
  );
});
