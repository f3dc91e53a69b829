// How Cozystack's API behaves. It passes on the stand-in and on the real server alike; see docs/maintainers/sandbox.md.
import { applicationsOf } from "../../core/platform/catalogue";
import { API_VERSION } from "../../core/platform/devspace";
import { hasChart } from "../../core/platform/groups";
import { atLeast, type Platform } from "../../core/platform/releases";
import { monitorsPath, NAME_LABEL } from "../../sandbox/api/helm-release";
import { withApiDefaults } from "../../sandbox/api/stand-in/defaults";
import { groupOf, type Role, serviceAccountOf } from "../../sandbox/users";
import { examplesOn } from "../support/examples";
import { conditionsOf, MERGE, RawApi } from "../support/raw-api";
import { eventually, newTenant, startSandbox, succeed, type Tenant } from "../support/sandbox";
import { SHARED_PLATFORM, UPSTREAM } from "../support/upstream";

const CORE = "/apis/core.cozystack.io/v1alpha1";
const APPLY = { "content-type": "application/apply-patch+yaml" };
const FINALIZERS = ["finalizers.fluxcd.io"];
const platforms: Platform[] = UPSTREAM ? [SHARED_PLATFORM] : [SHARED_PLATFORM, "1.6"];

const redis = (metadata: object, spec: object = {}) => ({ apiVersion: API_VERSION, kind: "Redis", metadata, spec });
const namesOf = (items: any[]) => items.map(({ metadata }) => metadata.name);

describe.each(platforms)("on %s", (platform) => {
  let own: Awaited<ReturnType<typeof startSandbox>> | undefined;
  let tenant: Tenant;
  let api: RawApi;
  const another = () => own?.newTenant() ?? newTenant();
  const monitorsOf = (name: string) =>
    tenant.api.list<any>(`${monitorsPath(tenant.name)}?labelSelector=${NAME_LABEL}=${name}`);

  beforeAll(async () => {
    own = platform === SHARED_PLATFORM ? undefined : await startSandbox({ platform });
    tenant = await another();
    api = new RawApi(tenant);
  });
  afterAll(async () => {
    api?.close();
    await own?.stop();
  });

  describe("discovery", () => {
    test("lists each kind with seven verbs, and no subresource or short name", async () => {
      const { resources } = (await api.call("GET", `/apis/${API_VERSION}`)).body;
      const verbs = ["create", "delete", "get", "list", "patch", "update", "watch"];
      for (const { kind, plural } of applicationsOf(platform)) {
        const served = resources.filter((resource: any) => resource.kind === kind);
        expect(served).toMatchObject([{ name: plural, singularName: kind.toLowerCase(), namespaced: true, verbs }]);
        expect(served[0].shortNames).toBeUndefined();
      }
      expect(resources.some(({ kind }: any) => kind === "VirtualMachine")).toBe(platform === "devspace");
      expect((await api.call("DELETE", api.path("Redis"))).code).toBe(405);
      expect((await api.call("GET", `${api.path("Redis", "any")}/status`)).code).toBe(404);
    });

    test("publishes the release's fields, and hides the strategic patch", async () => {
      const { paths, components } = (await api.call("GET", `/openapi/v3/apis/${API_VERSION}`)).body;
      const { spec } = components.schemas["com.github.cozystack.cozystack.pkg.apis.apps.v1alpha1.Postgres"].properties;
      expect(spec.properties).toHaveProperty("quorum");
      expect("tls" in spec.properties).toBe(atLeast(platform, "1.5"));
      const { content } = paths[`/apis/${API_VERSION}/namespaces/{namespace}/postgreses/{name}`].patch.requestBody;
      expect(Object.keys(content).filter((type) => /merge/.test(type))).toEqual([MERGE["content-type"]]);
    });
  });

  describe("create", () => {
    test("stores the spec as sent, and answers with defaults, an empty status and little metadata", async () => {
      const tags = { labels: { team: "a", "example.com/tier": "b" }, annotations: { "example.com/note": 'é "x"' } };
      const sent = { size: "2Gi", typo: { a: null } };
      const { code, body } = await api.post("Redis", { name: "plain", ...tags, finalizers: ["example.com/x"] }, sent);
      expect([code, body.status]).toEqual([201, {}]);
      expect(body.spec).toMatchObject({ ...sent, replicas: 2, authEnabled: true });

      const some = expect.any(String);
      const generated = { uid: some, resourceVersion: some, creationTimestamp: some };
      const { metadata } = await api.revision("Redis", "plain", 1);
      expect(metadata).toEqual({ name: "plain", namespace: tenant.name, ...generated, ...tags });
      const stored = await tenant.stored("Redis", "plain");
      expect(stored.spec.values).toEqual(sent);
      expect(stored.metadata).toMatchObject({ finalizers: FINALIZERS, labels: { "apps.cozystack.io-team": "a" } });
    });

    test.each([
      ["Postgres", { name: "x".repeat(45) }, /must be no more than 44 characters/],
      ["Redis", { name: "1st" }, /DNS-1035/],
      ["Redis", { name: "a.b" }, /DNS-1035/],
      ["Redis", { generateName: "cache-" }, /name is required/],
      ["Tenant", { name: "my-team" }, /tenant names must/],
    ])("refuses the name of a %s with %j", async (kind, metadata, message) => {
      const body = { reason: "Invalid", message: expect.stringMatching(message) };
      expect(await api.post(kind, metadata)).toMatchObject({ code: 422, body });
    });

    test("takes the longest name", async () => {
      expect((await api.post("Postgres", { name: "x".repeat(44) })).code).toBe(201);
    });

    test("answers 400 to a reserved key, a spec that is no map and, when strict, an unknown field", async () => {
      const reserved = await api.post("Redis", { name: "bad" }, { _cluster: {} });
      expect(reserved).toMatchObject({
        code: 400,
        body: { message: expect.stringContaining('"_cluster" is reserved') },
      });
      expect((await api.post("Redis", { name: "bad" }, "text")).code).toBe(400);
      const strict = `${api.path("Redis")}?fieldValidation=Strict`;
      expect((await api.call("POST", strict, { ...redis({ name: "bad" }), sepc: {} })).code).toBe(400);
      expect((await api.call("POST", strict, redis({ name: "lax" }, { typo: 1 }))).code).toBe(201);
    });

    test("answers 500 without a reason to a duplicate, and to a label key that its prefix makes too long", async () => {
      await api.post("Redis", { name: "twice" });
      for (const metadata of [{ name: "twice" }, { name: "labelled", labels: { ["k".repeat(46)]: "v" } }]) {
        const { code, body } = await api.post("Redis", metadata);
        expect([code, body.reason]).toEqual([500, undefined]);
        expect(body.message).toMatch(/^failed to create HelmRelease: /);
      }
      expect((await api.post("Redis", { name: "labelled", labels: { ["k".repeat(45)]: "v" } })).code).toBe(201);
    });
  });

  describe("a read", () => {
    test("replaces a null, and a map or list of the wrong type, but merges no map", async () => {
      const spec = { size: null, replicas: "many", users: { a: null, b: 1 }, databases: [], quorum: "none" };
      expect((await api.post("Postgres", { name: "odd" }, spec)).body.spec).toMatchObject({
        size: "10Gi",
        replicas: "many",
        users: { a: {}, b: {} },
        databases: {},
        quorum: { minSyncReplicas: 0, maxSyncReplicas: 0 },
      });
      const unwritten = (await api.post("Kubernetes", { name: "plain" })).body.spec.nodeGroups;
      expect(Object.keys(unwritten)).toEqual(atLeast(platform, "1.6") ? [] : ["md0"]);
      expect((await api.post("Kafka", { name: "odd" }, { topics: {} })).body.spec.topics).toEqual([]);
      const { nodeGroups } = (await api.post("Kubernetes", { name: "odd" }, { nodeGroups: { a: {} } })).body.spec;
      expect(nodeGroups).toEqual({
        a: { minReplicas: 0, maxReplicas: 10, instanceType: "u1.medium", diskSize: "20Gi" },
      });
    });

    // On the real server, this is what proves the stand-in's defaults.
    (UPSTREAM ? test : test.skip)("fills in the defaults that the stand-in does, for every kind", async () => {
      for (const { kind, spec } of examplesOn(platform).filter((example) => hasChart(example.kind.kind))) {
        for (const [name, sent] of Object.entries({ empty: {}, example: spec })) {
          const shown = (await api.post(kind.kind, { name }, sent)).body.spec;
          expect([kind.kind, shown]).toEqual([kind.kind, withApiDefaults(kind, sent, platform)]);
        }
      }
    });

    test("lists by name, selects by label and name only, ignores a limit, and prints a table", async () => {
      for (const name of ["c", "a", "b"]) await api.install("VPN", name, {}, { labels: { list: name, all: "yes" } });
      const list = (query: string, headers = {}) =>
        api.call("GET", `${api.path("VPN")}?${encodeURI(query)}`, undefined, headers);
      const found = async (query: string) => namesOf((await list(query)).body.items);
      expect(await found("labelSelector=all&limit=1")).toEqual(["a", "b", "c"]);
      expect(await found("labelSelector=list in (a,c),all=yes,!none")).toEqual(["a", "c"]);
      expect(await found("fieldSelector=metadata.name=b")).toEqual(["b"]);
      expect((await list("fieldSelector=spec.external=true")).code).toBe(400);

      const { body } = await list("labelSelector=list=a", { accept: "application/json;as=Table;v=v1;g=meta.k8s.io" });
      expect(body.columnDefinitions.map(({ name }: any) => name)).toEqual(["NAME", "READY", "AGE", "VERSION"]);
      expect(body.rows).toMatchObject([{ cells: ["a", "True", expect.stringMatching(/^\d+s$/), "sandbox"] }]);
    });

    test.each(["GET", "PUT", "PATCH", "DELETE"])("%s of a missing object answers 404", async (method) => {
      const sent = ["PUT", "PATCH"].includes(method) ? redis({ name: "absent" }) : undefined;
      const answer = await api.call(method, api.path("Redis", "absent"), sent, method === "PATCH" ? MERGE : {});
      const message = 'redises.apps.cozystack.io "absent" not found';
      expect(answer).toMatchObject({ code: 404, body: { reason: "NotFound", message } });
    });
  });

  describe("a write", () => {
    test("by PUT replaces spec and labels, needs no version, and ignores the status", async () => {
      const first = await api.install("Redis", "put", { size: "2Gi" }, { labels: { old: "1" } });
      const put = (metadata: object, spec: object) =>
        api.call("PUT", api.path("Redis", "put"), {
          ...redis({ name: "put", ...metadata }, spec),
          status: { version: "9" },
        });
      const { code, body } = await put({ labels: { new: "1" } }, { replicas: 3 });
      expect([code, body.metadata.labels, body.status.version]).toEqual([200, { new: "1" }, first.status.version]);
      expect((await tenant.stored("Redis", "put")).spec.values).toEqual({ replicas: 3 });

      await api.revision("Redis", "put", 2);
      expect((await put({ uid: "another" }, {})).code).toBe(500);
      const stale = await put({ resourceVersion: first.metadata.resourceVersion }, { replicas: 4 });
      expect([stale.code, stale.body.reason]).toEqual([atLeast(platform, "1.5") ? 200 : 500, undefined]);
    });

    test("by a patch stores the defaults, so that the first label runs a Helm upgrade", async () => {
      const { spec } = await api.install("Redis", "patched");
      await api.patch("Redis", "patched", { metadata: { labels: { a: "b" } } });
      await api.revision("Redis", "patched", 2);
      expect((await tenant.stored("Redis", "patched")).spec.values).toEqual(spec);
    });

    test("takes JSON and strategic patches too", async () => {
      await api.install("Redis", "typed");
      const patch = (type: string, body: unknown) =>
        api.call("PATCH", api.path("Redis", "typed"), body, { "content-type": `application/${type}` });
      const replicas = (op: string, value: number) => [{ op, path: "/spec/replicas", value }];
      expect((await patch("json-patch+json", replicas("test", 7))).code).toBe(422);
      expect((await patch("json-patch+json", replicas("replace", 3))).body.spec.replicas).toBe(3);
      await api.revision("Redis", "typed", 2);
      const { spec } = (await patch("strategic-merge-patch+json", { spec: { size: "3Gi" } })).body;
      expect(spec).toMatchObject({ replicas: 3, size: "3Gi" });
      expect((await patch("json", {})).code).toBe(415);
    });

    test("by server-side apply creates, and then conflicts even with its own manager", async () => {
      const path = `${api.path("Redis", "applied")}?fieldManager=me`;
      const apply = (size: string, query = "") =>
        api.call("PATCH", path + query, redis({ name: "applied" }, { size }), APPLY);
      expect((await apply("2Gi")).code).toBe(201);
      await api.revision("Redis", "applied", 1);
      expect(await apply("3Gi")).toMatchObject({ code: 409, body: { message: expect.stringContaining(".spec.size") } });
      const { code, body } = await apply("3Gi", "&force=true");
      expect([code, body.spec.size, body.metadata.managedFields]).toEqual([200, "3Gi", undefined]);
    });

    test("by kubectl apply resets a field that has left the file", async () => {
      await succeed(tenant.apply("Redis", "file", { size: "2Gi", replicas: 3 }));
      await api.revision("Redis", "file", 1);
      expect(await succeed(tenant.apply("Redis", "file", { size: "2Gi" }))).toContain("configured");
      expect((await api.revision("Redis", "file", 2)).spec).toMatchObject({ size: "2Gi", replicas: 2 });
    });

    test("really happens in a dry run", async () => {
      const path = `${api.path("Redis", "dry")}?dryRun=All`;
      await api.post("Redis", { name: "dry" }, {}, "?dryRun=All");
      await api.revision("Redis", "dry", 1);
      await api.call("PATCH", path, { spec: { size: "5Gi" } }, MERGE);
      expect((await api.revision("Redis", "dry", 2)).spec.size).toBe("5Gi");
      await api.call("DELETE", path);
      await tenant.gone("Redis", "dry");
    });
  });

  describe("a delete", () => {
    /** An object whose finalizer is lost. The first patch is harmless, since storing the defaults changes the spec. */
    async function relabelled(name: string) {
      await api.install("Redis", name);
      await api.patch("Redis", name, { metadata: { labels: { edit: "1" } } });
      await api.revision("Redis", name, 2);
      expect((await tenant.stored("Redis", name)).metadata.finalizers).toEqual(FINALIZERS);
      await api.patch("Redis", name, { metadata: { labels: { edit: "2" } } });
      expect((await tenant.stored("Redis", name)).metadata.finalizers).toBeUndefined();
    }

    /** Deletes it, and returns the names of the monitors that are left. */
    async function remove(name: string) {
      const answer = await api.call("DELETE", api.path("Redis", name), { preconditions: { uid: "ignored" } });
      expect(answer).toMatchObject({ code: 200, body: { kind: "Status", status: "Success" } });
      await tenant.gone("Redis", name);
      return namesOf(await monitorsOf(name));
    }

    test("ignores its options, and uninstalls the release before the object goes", async () => {
      await api.install("Redis", "doomed");
      expect(await monitorsOf("doomed")).toHaveLength(2);
      expect(await remove("doomed")).toEqual([]);
      expect(await tenant.secret("redis-doomed-auth")).toBeUndefined();
    });

    test("after a metadata edit orphans the release, which a new object of that name takes over", async () => {
      await relabelled("orphan");
      const password = await tenant.secret("redis-orphan-auth");
      expect(await remove("orphan")).toEqual(["redis-orphan-redis", "redis-orphan-sentinel"]);

      await api.post("Redis", { name: "orphan" });
      await api.revision("Redis", "orphan", 3);
      expect(await tenant.secret("redis-orphan-auth")).toEqual(password);
      expect(await remove("orphan")).toEqual([]);
    });

    test("is safe again after a spec change, or after Flux's interval", async () => {
      await Promise.all([relabelled("edited"), relabelled("waited")]);
      await api.patch("Redis", "edited", { spec: { size: "2Gi" } });
      await api.revision("Redis", "edited", 3);
      await tenant.setFaults("Redis", "waited", { interval: 0 });
      await eventually(async () => (await tenant.stored("Redis", "waited")).metadata.finalizers);
      expect(await Promise.all([remove("edited"), remove("waited")])).toEqual([[], []]);
    });

    test("is not waited for by kubectl, as its answer has no uid, and ends at once on an update", async () => {
      await tenant.setFaults("Redis", "leaving", { slowDelete: Infinity });
      await api.install("Redis", "leaving");
      await succeed(tenant.kubectl(["delete", "redis", "leaving", "--wait", "--timeout=60s"]));
      await api.until("Redis", "leaving", ({ metadata }) => metadata.deletionTimestamp);
      await api.call("PATCH", api.path("Redis", "leaving"), {}, MERGE);
      await tenant.gone("Redis", "leaving");
    });
  });

  describe("a watch", () => {
    test("starts from the present, and so never reports an earlier deletion", async () => {
      await api.install("VirtualPrivateCloud", "missed");
      const { resourceVersion } = (await api.install("VirtualPrivateCloud", "known")).metadata;
      await api.install("VirtualPrivateCloud", "newer");
      await api.call("DELETE", api.path("VirtualPrivateCloud", "missed"));
      await tenant.gone("VirtualPrivateCloud", "missed");

      const events = await api.watch(`${api.path("VirtualPrivateCloud")}?resourceVersion=${resourceVersion}`);
      await api.call("DELETE", api.path("VirtualPrivateCloud", "known"));
      await eventually(() => events.some(({ type }) => type === "DELETED"));
      const seen = events.map(({ type, object }) => `${type} ${object.metadata.name}`);
      expect(seen).toEqual(["ADDED newer", "MODIFIED known", "DELETED known"]);
    });

    test("reports each monitor as a change of the object, with the monitor's version", async () => {
      await api.install("Redis", "watched");
      const events = await api.watch(`${api.path("Redis")}?fieldSelector=metadata.name=watched`);
      await eventually(() => events.length >= 4);
      expect(events.map(({ type }) => type)).toEqual(["ADDED", "BOOKMARK", "MODIFIED", "MODIFIED"]);
      const versionsOf = (objects: any[]) => objects.map(({ metadata }) => metadata.resourceVersion).sort();
      const modified = events.filter(({ type }) => type === "MODIFIED").map(({ object }) => object);
      expect(namesOf(modified)).toEqual(["watched", "watched"]);
      expect(versionsOf(modified)).toEqual(versionsOf(await monitorsOf("watched")));
    });
  });

  describe("conditions", () => {
    const workloads = (kind: string, name: string, status?: string) =>
      api.until(kind, name, (object) => conditionsOf(object).WorkloadsReady?.status === status);

    test.each([
      ["Postgres", {}, "True"],
      ["Bucket", {}, "True"],
      ["Kubernetes", {}, "True"],
      ["VMInstance", {}, "True"],
      ["VMInstance", { runStrategy: "Halted" }, "False"],
      ["HTTPCache", {}, "False"],
      ["OpenBAO", {}, "False"],
      ["Tenant", {}, undefined],
      ["FoundationDB", { monitoring: { enabled: false } }, undefined],
    ])("a healthy %s with %j is Ready and Released, and its WorkloadsReady is %s", async (kind, spec, status) => {
      const name = `healthy${Object.keys(spec).length}`;
      await api.install(kind, name, spec);
      const { Ready, Released } = conditionsOf(await workloads(kind, name, status));
      expect([Ready.status, Released.status]).toEqual(["True", "True"]);
    });

    test("WorkloadsReady is False while any monitor is, and else Unknown while any has no status", async () => {
      await api.install("Redis", "monitored");
      const [{ metadata, spec }] = await monitorsOf("monitored");
      const added = { name: "added", namespace: tenant.name, labels: metadata.labels };
      await tenant.api.apply({ apiVersion: "cozystack.io/v1alpha1", kind: "WorkloadMonitor", metadata: added, spec });
      expect(conditionsOf(await workloads("Redis", "monitored", "Unknown")).WorkloadsReady.reason).toBe("Pending");

      await tenant.setFaults("Redis", "monitored", { slowWorkloads: Infinity });
      expect(conditionsOf(await workloads("Redis", "monitored", "False"))).toMatchObject({
        Ready: { status: "True" },
        WorkloadsReady: { reason: "WorkloadMonitorCheck", message: "One or more workloads are not operational" },
      });
    });

    test("a Kubernetes in a tenant without etcd has no cluster, and is Ready all the same before 1.6", async () => {
      const bare = new RawApi(await another());
      const labels = { "namespace.cozystack.io/etcd": "" };
      await tenant.api.merge(`/api/v1/namespaces/${bare.tenant.name}`, { metadata: { labels } });
      await bare.tenant.setFaults("Kubernetes", "main", { slow: 0 });
      await bare.post("Kubernetes", { name: "main" });
      await bare.tenant.ready("Kubernetes", "main", atLeast(platform, "1.6") ? "False" : "True");
      expect(Object.keys(conditionsOf(await bare.tenant.get("Kubernetes", "main")))).toEqual(["Ready", "Released"]);
      bare.close();
    });

    test("an upgrade of a halted machine times out from 1.5", async () => {
      await api.install("VMInstance", "stopping");
      await tenant.setFaults("VMInstance", "stopping", { slow: 0 });
      await api.patch("VMInstance", "stopping", { spec: { runStrategy: "Halted" } });
      const object = await api.until("VMInstance", "stopping", (one) =>
        /^Upgrade/.test(conditionsOf(one).Ready.reason),
      );
      expect(conditionsOf(object).Ready.message).toMatch(
        atLeast(platform, "1.5") ? /timeout waiting for/ : /succeeded/,
      );
    });
  });

  describe("Secrets", () => {
    const tenantSecret = (name = "") =>
      api.call("GET", `${CORE}/namespaces/${tenant.name}/tenantsecrets${name && "/"}${name}`);

    test("tenantsecrets serves only those that are marked, with base64 in stringData too", async () => {
      await api.install("Postgres", "marked", { users: { app: { password: "given" } } });
      await tenant.api.apply({
        apiVersion: "v1",
        kind: "Secret",
        metadata: { name: "internal", namespace: tenant.name },
      });
      const data = { app: Buffer.from("given").toString("base64") };
      await eventually(async () => (await tenantSecret("postgres-marked-credentials")).code === 200);
      expect((await tenantSecret("postgres-marked-credentials")).body).toMatchObject({ data, stringData: data });
      expect((await tenantSecret("internal")).code).toBe(404);
      const listed = namesOf((await tenantSecret()).body.items);
      expect([listed.includes("postgres-marked-credentials"), listed.includes("internal")]).toEqual([true, false]);
    });

    test("MongoDB's password and uri are empty until the next upgrade", async () => {
      await api.install("MongoDB", "docs");
      expect(await tenant.secret("mongodb-docs-credentials")).toMatchObject({ password: "", uri: "", port: "27017" });
      await api.patch("MongoDB", "docs", { spec: { size: "20Gi" } });
      await api.revision("MongoDB", "docs", 2);
      expect(Object.values((await tenant.secret("mongodb-docs-credentials"))!)).not.toContain("");
    });

    test("those that no chart writes come after Ready", async () => {
      const cases = [
        ["Postgres", "credentials", { users: { app: {} } }, false],
        ["Bucket", "app-credentials", { users: { app: {} } }, true],
        ["Qdrant", "apikey", {}, true],
        ["RabbitMQ", "default-user", {}, true],
        ["Kubernetes", "admin-kubeconfig", {}, !atLeast(platform, "1.6")],
      ] as const;
      await Promise.all(
        cases.map(async ([kind, suffix, spec, isLate]) => {
          const ready = await api.install(kind, "late", spec);
          const path = `/api/v1/namespaces/${tenant.name}/secrets/${kind.toLowerCase()}-late-${suffix}`;
          const secret = await eventually(() => tenant.api.find<any>(path));
          // One etcd numbers every write, so the versions give the order.
          expect([kind, +secret.metadata.resourceVersion > +ready.metadata.resourceVersion]).toEqual([kind, isLate]);
        }),
      );
    });
  });

  test("each role may do what Cozystack's roles allow, and no more", async () => {
    await Promise.all([api.install("Redis", "roles"), api.install("Harbor", "roles")]);
    const core = `/api/v1/namespaces/${tenant.name}`;
    const inTenant = (group: string, plural: string) => `/apis/${group}/namespaces/${tenant.name}/${plural}`;
    const users = ["outsider", "view", "use", "admin", "super-admin", "service account"];
    // With the first of those users who may. A 404 shows that the request was let through.
    const cases: [method: string, path: string, weakest?: string][] = [
      ["GET", "/apis/storage.k8s.io/v1/storageclasses", "outsider"],
      ["GET", `${CORE}/tenantnamespaces/${tenant.name}`, "view"],
      ["GET", api.path("Redis"), "view"],
      ...["pods", "services", "events", "resourcequotas"].map((plural): any => ["GET", `${core}/${plural}`, "view"]),
      ["GET", monitorsPath(tenant.name), "view"],
      ["GET", inTenant("cozystack.io/v1alpha1", "workloads"), "view"],
      ["GET", `${CORE}/namespaces/${tenant.name}/tenantsecrets`, "use"],
      ["GET", `${core}/secrets/redis-roles-auth`, "use"],
      ["GET", `${core}/secrets/harbor-roles-credentials`, "super-admin"],
      ["DELETE", `${core}/pods/absent`, "admin"],
      ...applicationsOf(platform).map(({ kind, needsSuperAdmin }): any => [
        "DELETE",
        api.path(kind, "absent"),
        needsSuperAdmin ? "super-admin" : "admin",
      ]),
      ["GET", `${core}/secrets`],
      ["GET", `${core}/secrets/redis-absent-auth`],
      ["GET", `${core}/persistentvolumeclaims`],
      ["GET", `${core}/pods/absent/log`],
      ["GET", inTenant("helm.toolkit.fluxcd.io/v2", "helmreleases")],
      ["GET", inTenant("events.k8s.io/v1", "events")],
      ["GET", inTenant("apps/v1", "deployments")],
      ["GET", `/apis/${API_VERSION}/namespaces/default/redises`],
      ["GET", "/apis/apiextensions.k8s.io/v1/customresourcedefinitions"],
    ];
    const as = (user: string): Record<string, string> =>
      user === "service account"
        ? { "impersonate-user": serviceAccountOf(tenant.name) }
        : { "impersonate-user": user, "impersonate-group": groupOf(tenant.name, user as Role) };

    for (const [method, path, weakest] of cases) {
      const answers = await Promise.all(users.map((user) => api.call(method, path, undefined, as(user))));
      const allowed = users.filter((_, index) => answers[index].code !== 403);
      expect([method, path, allowed]).toEqual([method, path, weakest ? users.slice(users.indexOf(weakest)) : []]);
    }
    const { items } = (await api.call("GET", `${CORE}/tenantnamespaces`, undefined, as("view"))).body;
    const labels = { "namespace.cozystack.io/etcd": "tenant-root" };
    expect(items).toMatchObject([{ metadata: { name: tenant.name, labels } }]);
  });
});
