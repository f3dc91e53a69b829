import { HTTPCache, Postgres, Redis, type TenantStack } from "../../constructs";
import { NUDGE_FIELD } from "../../core/contract/annotations";
import { pathOf } from "../../sandbox/api-client";
import { ENGINES, newDeployment } from "../support/deployment";
import { labelsOf, pod } from "../support/parts";
import { eventually, succeed } from "../support/sandbox";

const UNPROTECTED = { protect: false };

test.each(ENGINES)("%s polls a delete until the object answers 404, and opens no watch", async (engine) => {
  const deployment = await newDeployment(engine);
  const { tenant } = deployment;
  const code =
    (...names: string[]) =>
    (stack: TenantStack) =>
      names.map((name) => new Redis(stack, name));
  await deployment.synth(code("old", "kept"), UNPROTECTED).deploy();

  await tenant.setFaults("Redis", "old", { slowDelete: Infinity });
  const running = await deployment.synth(code("kept", "new"), UNPROTECTED).start(["apply", "-auto-approve"]);
  await eventually(() => deployment.progress.includes("Redis/old is being deleted"));
  // The slow delete holds up nothing else.
  await tenant.ready("Redis", "new");
  expect(running.output.stdout).not.toContain("Apply complete");
  await tenant.liftFaults("Redis", "old");
  await succeed(running.result);
  expect(deployment.progress).toContain("Redis/old is gone");
  expect(await tenant.get("Redis", "old")).toBeUndefined();

  await tenant.setFaults("Redis", "kept", { slowDelete: 2 });
  const { uid } = (await tenant.get("Redis", "kept")).metadata;
  await succeed(deployment.run(["apply", "-auto-approve", "-replace=kubectl_manifest.redis_kept"]));
  const { metadata, spec } = await tenant.get("Redis", "kept");
  expect([metadata.uid === uid, metadata.deletionTimestamp, spec[NUDGE_FIELD]]).toEqual([false, undefined, undefined]);

  const destroyed = await succeed(deployment.run(["destroy", "-auto-approve"]));
  expect(destroyed.match(/Redis\/\w+ is gone/g)?.sort()).toEqual(["Redis/kept is gone", "Redis/new is gone"]);
  expect(await tenant.get("Redis", "kept")).toBeUndefined();
  expect(tenant.audit().filter(({ verb }) => verb === "watch")).toEqual([]);
});

test("a delete that leaves a pod running fails and names it, until the pod has gone", async () => {
  const deployment = await newDeployment();
  const { tenant } = deployment;
  const props = { ...UNPROTECTED, readyTimeout: "1s" };
  const database = (stack: TenantStack) => new Postgres(stack, "db", { waitForReady: false });
  const cache = (stack: TenantStack) => new HTTPCache(stack, "web", { endpoints: ["a:80"], waitForReady: false });
  await deployment.synth(database, props).deploy();
  const left = pod("postgres-db-left", tenant.name, labelsOf("Postgres", "db"));
  await tenant.api.apply(left);

  const failed = await deployment.synth(cache, props).apply();
  expect(failed.code).toBe(1);
  expect(failed.text).toMatch(/Postgres\/db was deleted, but .+ it left .*pod postgres-db-left behind/);
  expect(await tenant.get("HTTPCache", "web")).toBeDefined();
  expect((await deployment.apply()).text).toContain("pod postgres-db-left behind");

  await tenant.api.remove(pathOf(left));
  expect(await deployment.deploy()).toContain("Postgres/db is gone");
});

test("a delete right after an edit to labels alone uninstalls the object, in a deploy and in a destroy", async () => {
  const deployment = await newDeployment();
  const { tenant } = deployment;
  const code = (team: string, names: string[]) => (stack: TenantStack) =>
    names.map((name) => new Redis(stack, name, { labels: { team } }));
  const all = ["dropped", "destroyed", "forgotten"];
  // The first patch stores the defaults, which is a change to the spec. The second is not.
  for (const team of ["a", "b", "c"]) await deployment.synth(code(team, all), UNPROTECTED).deploy();
  const { spec } = await tenant.get("Redis", "forgotten");

  await succeed(deployment.run(["state", "rm", "kubectl_manifest.redis_forgotten"]));
  await deployment.synth(code("c", ["destroyed"]), UNPROTECTED).deploy();
  expect(await tenant.secret("redis-dropped-auth")).toBeUndefined();
  await succeed(deployment.run(["destroy", "-auto-approve"]));
  expect(await tenant.secret("redis-destroyed-auth")).toBeUndefined();
  expect((await tenant.get("Redis", "forgotten")).spec).toEqual(spec);
});
