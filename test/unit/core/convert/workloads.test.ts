import { convert, object } from "./support";

const AWS = "karpenter.k8s.aws";
const provisioner = (spec: object) =>
  object("karpenter.sh/v1alpha5", "Provisioner", { providerRef: { name: "a" }, ...spec });
const template = (spec: object) => object(`${AWS}/v1alpha1`, "AWSNodeTemplate", { instanceProfile: "p", ...spec });
const nodeClass = (spec: object) => object(`${AWS}/v1beta1`, "EC2NodeClass", { role: "r", amiFamily: "AL2", ...spec });
const pool = (node: object, disruption?: object, name = "a") =>
  object(
    "karpenter.sh/v1beta1",
    "NodePool",
    { template: { spec: { nodeClassRef: { name: "a" }, ...node } }, disruption },
    name,
  );
const requirement = (key: string, values: string[], operator = "In") => ({ key, operator, values });

describe("Provisioner to NodePool", () => {
  test("fields move, and what was implied is written", () => {
    const [labels, taints] = [{ team: "web" }, [{ key: "k", effect: "NoSchedule" }]];
    const arm = requirement("kubernetes.io/arch", ["arm64"]);
    const { manifests, errors } = convert(
      provisioner({
        ...{ labels, annotations: labels, taints, startupTaints: taints, requirements: [arm], weight: 5 },
        kubeletConfiguration: { containerRuntime: "containerd", maxPods: 9 },
        providerRef: { name: "c", kind: "AWSNodeTemplate", apiVersion: `${AWS}/v1alpha1` },
        limits: { resources: { cpu: 10 } },
        ttlSecondsUntilExpired: 60,
      }),
      "v1beta1",
    );
    const requirements = [
      arm,
      requirement("kubernetes.io/os", ["linux"]),
      requirement("karpenter.sh/capacity-type", ["on-demand"]),
      requirement(`${AWS}/instance-category`, ["c", "m", "r"]),
      requirement(`${AWS}/instance-generation`, ["2"], "Gt"),
    ];
    const nodeClassRef = { name: "c", kind: "EC2NodeClass", apiVersion: `${AWS}/v1beta1` };
    expect(errors).toEqual([]);
    expect(manifests).toEqual([
      object("karpenter.sh/v1beta1", "NodePool", {
        template: {
          metadata: { labels, annotations: labels },
          spec: { taints, startupTaints: taints, requirements, kubelet: { maxPods: 9 }, nodeClassRef },
        },
        weight: 5,
        limits: { cpu: 10 },
        disruption: { consolidationPolicy: "WhenEmpty", consolidateAfter: "Never", expireAfter: "60s" },
      }),
    ]);
  });

  test("a constrained family implies no category or generation", () => {
    const { spec } = convert(provisioner({ requirements: [requirement(`${AWS}/instance-family`, ["t3"])] }));
    expect(spec.template.spec.requirements.filter(({ key }: any) => key.startsWith(AWS))).toHaveLength(1);
  });

  test.each([
    [{ consolidation: { enabled: true } }, { consolidationPolicy: "WhenUnderutilized" }],
    [{ ttlSecondsAfterEmpty: 0 }, { consolidationPolicy: "WhenEmpty", consolidateAfter: "0s" }],
    [{ consolidation: { enabled: false } }, { consolidationPolicy: "WhenEmpty", consolidateAfter: "Never" }],
  ])("%j becomes %j", (old, disruption) => {
    const { spec } = convert(provisioner(old), "karpenter.sh/v1beta1");
    expect(spec).toEqual({ template: expect.anything(), disruption: { ...disruption, expireAfter: "Never" } });
  });

  test("an inline provider becomes a class, which in v1 gets the kubelet", () => {
    const provider = { apiVersion: "extensions.karpenter.sh/v1alpha1", kind: "AWS", instanceProfile: "p" };
    const { manifests, errors } = convert(
      provisioner({ providerRef: undefined, provider, kubeletConfiguration: { maxPods: 9 } }),
    );
    expect(errors).toEqual([]);
    expect(manifests[0]).toEqual(
      object(`${AWS}/v1`, "EC2NodeClass", {
        instanceProfile: "p",
        amiSelectorTerms: [{ alias: "al2@latest" }],
        kubelet: { maxPods: 9 },
      }),
    );
    expect(manifests[1].spec.template.spec.nodeClassRef).toEqual({ name: "a", group: AWS, kind: "EC2NodeClass" });
  });
});

test("selectors become one term for each combination", () => {
  const { spec, warnings } = convert(
    template({
      subnetSelector: { zone: "a, b", tier: "x" },
      securityGroupSelector: { "aws::ids": "sg-1,sg-2" },
      amiSelector: { "aws::name": "n", "aws::owners": "self,amazon" },
      userData: "x",
    }),
    "v1beta1",
  );
  expect(spec).toEqual({
    ...{ instanceProfile: "p", userData: "x", amiFamily: "AL2" },
    subnetSelectorTerms: [{ tags: { zone: "a", tier: "x" } }, { tags: { zone: "b", tier: "x" } }],
    securityGroupSelectorTerms: [{ id: "sg-1" }, { id: "sg-2" }],
    amiSelectorTerms: [
      { name: "n", owner: "self" },
      { name: "n", owner: "amazon" },
    ],
  });
  expect(warnings).toEqual(["apiVersion"]);
  expect(convert(template({ amiSelector: { a: "b" } })).notes.map(({ message }) => message)).toContainEqual(
    expect.stringContaining("any owner"),
  );
});

describe("v1beta1 to v1", () => {
  const UNDERUSED = "WhenEmptyOrUnderutilized";

  test.each([
    [undefined, { consolidationPolicy: UNDERUSED, consolidateAfter: "0s" }],
    [
      { consolidationPolicy: "WhenUnderutilized", consolidateAfter: "Never" },
      { consolidationPolicy: UNDERUSED, consolidateAfter: "Never" },
    ],
    [
      { consolidationPolicy: "WhenEmpty", consolidateAfter: "5m" },
      { consolidationPolicy: "WhenEmpty", consolidateAfter: "5m" },
    ],
  ])("disruption %j becomes %j", (before, after) => {
    expect(convert(pool({}, before)).spec.disruption).toEqual(after);
  });

  test("expiry moves to the template, and the reference gets a group", () => {
    const { spec, warnings } = convert(
      pool({ nodeClassRef: { name: "a", kind: "Other", apiVersion: "x.io/v1" } }, { expireAfter: "1h" }),
    );
    expect(spec.template.spec).toEqual({
      nodeClassRef: { name: "a", kind: "Other", group: "x.io" },
      expireAfter: "1h",
    });
    expect(warnings).toContain("spec.disruption.expireAfter");
  });

  test("the kubelet moves to the class only if all its pools agree", () => {
    const kubelet = { maxPods: 9 };
    const agreed = convert([nodeClass({}), pool({ kubelet }), pool({ kubelet }, undefined, "b")]);
    expect(agreed.manifests.map(({ spec }) => spec.kubelet ?? spec.template.spec.kubelet)).toEqual([
      kubelet,
      undefined,
      undefined,
    ]);
    const split = convert([nodeClass({}), pool({ kubelet }), pool({}, undefined, "b")]);
    expect(split.errors).toEqual(["spec.template.spec.kubelet"]);
    expect(split.manifests.map(({ spec }) => spec.kubelet ?? spec.template?.spec.kubelet)).toEqual([
      undefined,
      kubelet,
      undefined,
    ]);
  });

  const amiSelectorTerms = [{ id: "ami-1" }];
  const root = {
    deviceName: "/dev/sda1",
    rootVolume: true,
    ebs: { encrypted: true, volumeType: "gp3", volumeSize: "20Gi" },
  };

  test.each([
    [{ amiFamily: "Windows2022" }, { amiSelectorTerms: [{ alias: "windows2022@latest" }] }],
    [
      { amiFamily: "Bottlerocket", amiSelectorTerms },
      { amiFamily: "Bottlerocket", amiSelectorTerms },
    ],
    [
      { amiFamily: "Ubuntu", amiSelectorTerms },
      { amiFamily: "AL2", amiSelectorTerms, blockDeviceMappings: [root] },
    ],
  ])("%j becomes %j", (before, after) => {
    expect(convert(nodeClass(before)).spec).toEqual({ role: "r", ...after });
  });

  test("a lower hop limit and AL2023 are warned of", () => {
    const hops = "spec.metadataOptions.httpPutResponseHopLimit";
    expect(convert(nodeClass({ amiFamily: "AL2023" })).warnings).toEqual(["apiVersion", "spec.amiFamily", hops]);
    expect(convert(nodeClass({ metadataOptions: { httpPutResponseHopLimit: 2 } })).warnings).toEqual(["apiVersion"]);
  });
});

test("a workload's labels, annotations and tolerations are renamed", () => {
  const pod = (label: string, annotation: string, toleration: object) =>
    object("apps/v1", "Deployment", {
      template: {
        metadata: { annotations: { [annotation]: "true" } },
        spec: {
          nodeSelector: { [label]: "a" },
          affinity: { matchExpressions: [{ key: label }] },
          tolerations: [toleration],
        },
      },
    });
  const taint = { key: "karpenter.sh/disruption", value: "disrupting" };
  const old = pod("karpenter.sh/provisioner-name", "karpenter.sh/do-not-evict", taint);
  expect(convert(old, "v1beta1").manifests).toEqual([
    pod("karpenter.sh/nodepool", "karpenter.sh/do-not-disrupt", taint),
  ]);
  expect(convert(old).manifests).toEqual([
    pod("karpenter.sh/nodepool", "karpenter.sh/do-not-disrupt", { key: "karpenter.sh/disrupted" }),
  ]);
});

const secrets = (kind: string, spec: object) => object("external-secrets.io/v1beta1", kind, spec);
const store = (provider: object) => secrets("SecretStore", { provider });

describe("External Secrets", () => {
  test.each(["ExternalSecret", "ClusterExternalSecret", "SecretStore", "ClusterSecretStore"])(
    "%s changes its version",
    (kind) => {
      expect(convert(secrets(kind, { a: 1 })).manifests).toEqual([object("external-secrets.io/v1", kind, { a: 1 })]);
    },
  );

  test("a fake store's valueMap becomes JSON", () => {
    const { spec } = convert(store({ fake: { data: [{ key: "k", valueMap: { a: "b" } }] } }));
    expect(spec.provider.fake.data).toEqual([{ key: "k", value: '{"a":"b"}' }]);
  });
});

test.each<[object, string | undefined, string[]]>([
  [object("external-secrets.io/v1alpha1", "PushSecret", {}), undefined, []],
  [object("karpenter.sh/v1alpha5", "Machine", {}), undefined, ["kind"]],
  [object("karpenter.sh/v1", "NodePool", {}), "v1beta1", ["apiVersion"]],
  [secrets("SecretStore", {}), "1.6", ["apiVersion"]],
  [object("apps.cozystack.io/v1alpha1", "MySQL", {}), "v1", ["apiVersion"]],
])("%j stays as it is for the target %s", (manifest, to, warnings) => {
  expect(convert(manifest, to)).toMatchObject({ manifests: [manifest], errors: [], warnings });
});

const engine = { target: { template: { engineVersion: "v1", data: { a: "hunter2" } } } };

test.each<[string, object]>([
  [
    "spec.kubeletConfiguration.containerRuntime",
    provisioner({ kubeletConfiguration: { containerRuntime: "hunter2" } }),
  ],
  ["spec.consolidation.enabled", provisioner({ consolidation: { enabled: true }, ttlSecondsAfterEmpty: "hunter2" })],
  ["spec.ttlSecondsUntilExpired", provisioner({ ttlSecondsUntilExpired: "hunter2" })],
  ["spec.provider", provisioner({ provider: { userData: "hunter2" } })],
  ["spec.template.spec.nodeClassRef", provisioner({ providerRef: undefined, weight: "hunter2" })],
  ["spec.template", provisioner({ template: "hunter2" })],
  ["spec.role", template({ instanceProfile: undefined, userData: "hunter2" })],
  ["spec.launchTemplate", template({ launchTemplate: "hunter2" })],
  ["spec.subnetSelector", template({ subnetSelector: { "aws-ids": "s", tag: "hunter2" } })],
  ["spec.amiSelector", template({ amiSelector: { a: "1,2,3,4,5,6", b: "1,2,3,4,5,hunter2" } })],
  ["spec.tags.kubernetes.io/cluster/x", template({ tags: { "kubernetes.io/cluster/x": "hunter2" } })],
  ["spec.tags.eks:eks-cluster-name", nodeClass({ tags: { "eks:eks-cluster-name": "hunter2" } })],
  ["spec.amiFamily", nodeClass({ amiFamily: "Ubuntu", userData: "hunter2" })],
  ["spec.userData", nodeClass({ amiFamily: "Custom", amiSelectorTerms: [{ id: "a" }], userData: "hunter2" })],
  ["spec.template.spec.kubelet", pool({ kubelet: { a: "hunter2" } })],
  ["spec.disruption.consolidateAfter", pool({ a: "hunter2" }, { consolidationPolicy: "WhenEmpty" })],
  [
    `spec.nodeSelector.${AWS}/instance-pods`,
    object("v1", "Pod", { nodeSelector: { [`${AWS}/instance-pods`]: "hunter2" } }),
  ],
  ["apiVersion", object("external-secrets.io/v1alpha1", "ExternalSecret", engine)],
  ["spec.target.template.engineVersion", secrets("ExternalSecret", engine)],
  [
    "spec.externalSecretSpec.target.template.engineVersion",
    secrets("ClusterExternalSecret", { externalSecretSpec: engine }),
  ],
  [
    "spec.dataFrom[0].rewrite[0]",
    secrets("ExternalSecret", { dataFrom: [{ rewrite: [{ regexp: {}, transform: "hunter2" }] }] }),
  ],
  ["spec.provider.fake.data[0].valueMap", store({ fake: { data: [{ value: "x", valueMap: { a: "hunter2" } }] } })],
  ["spec.provider.alibaba", store({ alibaba: { a: "hunter2" } })],
  ["spec.provider.device42", store({ device42: { a: "hunter2" } })],
  ["spec.provider.conjur.auth", store({ conjur: { auth: { apikey: {}, jwt: "hunter2" } } })],
  [
    "spec.provider.kubernetes.auth.cert.clientKey",
    store({ kubernetes: { auth: { cert: { clientCert: "hunter2" } } } }),
  ],
  ["spec.provider.kubernetes.auth.token.bearerToken", store({ kubernetes: { auth: { token: { a: "hunter2" } } } })],
])("%s needs a person: it is reported, not quoted and not dropped", (path, manifest) => {
  const { errors, notes, text } = convert(manifest);
  expect(errors).toContain(path);
  expect(JSON.stringify(notes)).not.toContain("hunter2");
  expect(text).toContain("hunter2");
});
