import { casesOf, named, ON_1_4, ON_1_5 } from "./case";

const SIZE = "minReplicas: 1, maxReplicas: 3, diskSize: 20Gi";
const GROUP = `${SIZE}, instanceType: u1.medium`;
const md0 = (fields: string) => `nodeGroups: {md0: {${fields}}}`;
const kubelet = (fields: string) => md0(`${GROUP}, kubelet: {${fields}}`);
const apiServer = (fields: string) => `controlPlane: {apiServer: {${fields}}}`;
const INGRESS = "ingressNginx: {enabled: true, hosts: ['*.example.com']}";
const GATEWAY = "ouroboros: {enabled: true, valuesOverride: {ouroboros: {controller: {gatewayApi: {enabled: 'on'}}}}}";
const CUSTOM = "oidc: {mode: CustomConfig, customConfig: {secretRef: {name: a}}}";
const [KUBELET, API] = ["nodeGroups.md0.kubelet", "controlPlane.apiServer"];

const kubernetes = casesOf("Kubernetes", `version: v1.33, ${md0(`${GROUP}, roles: [ingress-nginx]`)}`, [
  ["version: ~base", "version (unpinned-version)"],
  ["version: v1.30", "version"],
  ["talos: {}, oidc: {}, nodeHealthCheck: {}", "talos, oidc, nodeHealthCheck", ON_1_5],
  ["", "", named(27)],
  ["", "metadata.name (long-name)", named(28)],
  ["", "metadata.name", named(33)],
  ["addons: {monitoringAgents: {enabled: true}}", "metadata.name (long-name)", named(22)],
  ["host: https://example.com", "host"],
  ["nodeGroups: {}", "nodeGroups (implicit-md0)"],
  [`nodeGroups: {web: {${GROUP}}}`, ""],
  [`nodeGroups: {web: {${GROUP}}}`, "nodeGroups (implicit-md0)", ON_1_5],
  [`nodeGroups: {md0: null, web: {${GROUP}}}`, "nodeGroups.md0 (implicit-md0)", ON_1_5],
  [`nodeGroups: {md0: null, web: {${GROUP}}}`, "nodeGroups.md0"],
  [`${md0("minReplicas: 1")}, addons: {${INGRESS}}`, "", ON_1_4],
  [`nodeGroups: {Web: {${GROUP}}}`, "nodeGroups.Web"],
  [`nodeGroups: {${"g".repeat(47)}: {${GROUP}}, ${"g".repeat(48)}: {${GROUP}}}`, `nodeGroups.${"g".repeat(48)}`],
  [md0("minReplicas: 3"), "nodeGroups.md0.minReplicas (initial-node-count)", ON_1_5],
  [md0("maxReplicas: 1"), "nodeGroups.md0.maxReplicas (initial-node-count)", ON_1_4],
  [
    md0("minReplicas: 2, maxReplicas: 1"),
    "nodeGroups.md0.minReplicas, nodeGroups.md0.maxReplicas (initial-node-count)",
    ON_1_4,
  ],
  [md0(`${GROUP}, roles: [a/b]`), "nodeGroups.md0.roles[0]"],
  [md0(`${GROUP}, gpus: [{}]`), "nodeGroups.md0.gpus[0].name"],
  [md0(`${SIZE}, instanceType: u1.huge`), "nodeGroups.md0.instanceType (unknown-instance-type)"],
  [md0(`${SIZE}, instanceType: d1.large`), "nodeGroups.md0.instanceType (unknown-instance-type)", ON_1_4],
  [md0(`${SIZE}, instanceType: d1.large`), "", ON_1_5],
  [md0(`${SIZE}, instanceType: u1.micro`), ""],
  [md0(`${SIZE}, instanceType: o1.nano`), "nodeGroups.md0.instanceType"],
  [md0(`${SIZE}, instanceType: ''`), "nodeGroups.md0.instanceType"],
  [md0(`${SIZE}, instanceType: '', resources: {cpu: '2', memory: 4Gi}`), ""],
  [md0(`${GROUP}, resources: {memory: 4Gi}`), "nodeGroups.md0.resources"],
  [md0(`${GROUP}, resources: {cpu: 2, memory: 512Mi}`), "nodeGroups.md0.resources.memory"],
  [kubelet("systemReservedMemory: 1Gi, kubeReservedCpu: '0.5', kubeReservedMemory: ''"), ""],
  [
    kubelet("systemReservedMemory: lots, kubeReservedCpu: 1.5m"),
    `${KUBELET}.systemReservedMemory, ${KUBELET}.kubeReservedCpu`,
  ],
  [
    kubelet("kubeReservedMemory: 0Mi, systemReservedCpu: '0'"),
    `${KUBELET}.kubeReservedMemory, ${KUBELET}.systemReservedCpu`,
  ],
  [kubelet("systemReservedMemory: 1Gi, kubeReservedMemory: 3Gi"), `${KUBELET}.kubeReservedMemory`],
  [kubelet("systemReservedCpu: 949m"), ""],
  [kubelet("systemReservedCpu: 950m"), `${KUBELET}.systemReservedCpu`],
  [kubelet("evictionHardMemory: 200Mi, evictionSoftMemory: 1Gi"), ""],
  [kubelet("evictionHardMemory: 10%"), `${KUBELET}.evictionHardMemory`],
  [kubelet("evictionHardMemory: 0%"), `${KUBELET}.evictionHardMemory`],
  [kubelet("evictionHardMemory: some"), `${KUBELET}.evictionHardMemory`],
  [kubelet("evictionSoftMemory: 5%"), `${KUBELET}.evictionSoftMemory`],
  [kubelet("evictionSoftMemory: 101%"), `${KUBELET}.evictionSoftMemory`],
  [kubelet("evictionSoftMemory: 1Gi"), `${KUBELET}.evictionSoftMemory`],
  [
    md0(`${GROUP}, maxUnhealthy: 2, nodeStartupTimeout: '10'`),
    "nodeGroups.md0.maxUnhealthy, nodeGroups.md0.nodeStartupTimeout",
  ],
  ["nodeHealthCheck: {maxUnhealthy: 2.5%}, talos: {version: latest}", "talos.version, nodeHealthCheck.maxUnhealthy"],
  [`${md0(GROUP)}, addons: {${INGRESS}}`, "addons.ingressNginx.enabled"],
  [`nodeGroups: {}, addons: {${INGRESS}}`, "nodeGroups (implicit-md0)"],
  ["addons: {ingressNginx: {enabled: true}}", "addons.ingressNginx.hosts (nothing-served)"],
  [
    "addons: {ingressNginx: {enabled: true, exposeMethod: LoadBalancer, hosts: [a.example]}}",
    "addons.ingressNginx.hosts",
  ],
  ["addons: {ingressNginx: {hosts: [https://a.example]}}", "addons.ingressNginx.hosts[0]"],
  ["addons: {hami: {enabled: true}, gpuOperator: {enabled: true}}", ""],
  ["addons: {hami: {enabled: true}, ouroboros: {enabled: true}}", "addons.hami.enabled, addons.ouroboros.enabled"],
  [`addons: {${INGRESS}, ${GATEWAY}}`, "addons.ouroboros.valuesOverride.ouroboros.controller.gatewayApi.enabled"],
  [`addons: {${INGRESS}, ${GATEWAY}, gatewayAPI: {enabled: true}}`, ""],
  ["addons: {monitoringAgents: {valuesOverride: {a: 1}}}", "addons.monitoringAgents.valuesOverride"],
  ["addons: {fluxcd: {enabled: true}}", "addons.fluxcd.enabled (retiring-field)"],
  ["oidc: {mode: System}", "oidc.mode (needs-platform-oidc)"],
  ["oidc: {mode: CustomConfig, customConfig: {config: a, secretRef: {name: b}}}", "oidc.customConfig"],
  [
    "oidc: {customConfig: {config: a}, users: [{email: a@example.com, role: view}]}",
    "oidc.customConfig (no-effect), oidc.users (no-effect)",
  ],
  [apiServer("extraArgs: [--oidc-client-id=a]"), ""],
  [
    `${CUSTOM}, ${apiServer("extraArgs: [--v=2, --oidc-client-id=a, --authentication-config=b]")}`,
    `${API}.extraArgs[1], ${API}.extraArgs[2]`,
  ],
  [
    apiServer(
      "extraVolumes: [{name: authentication-config, secret: {}}], extraVolumeMounts: [{name: authentication-config, mountPath: /a}]",
    ),
    "",
  ],
  [
    `${CUSTOM}, ${apiServer("extraVolumes: [{name: authentication-config, secret: {}}]")}`,
    `${API}.extraVolumes[0].name`,
  ],
  [
    apiServer("extraVolumes: [{secret: {}}, {name: talos-ca, secret: {}}]"),
    `${API}.extraVolumes[0].name, ${API}.extraVolumes[1].name`,
  ],
  [apiServer("extraVolumes: [{name: a, secret: {}}, {name: a, configMap: {}}]"), `${API}.extraVolumes[1].name`],
  [
    apiServer("extraVolumes: [{name: a}, {name: b, emptyDir: {}}, {name: c, secret: {}, configMap: {}}]"),
    `${API}.extraVolumes[0], ${API}.extraVolumes[1], ${API}.extraVolumes[2]`,
  ],
  [
    apiServer("extraVolumeMounts: [{name: a, mountPath: /a}, {}]"),
    `${API}.extraVolumeMounts[0].name, ${API}.extraVolumeMounts[1].name, ${API}.extraVolumeMounts[1].mountPath`,
  ],
]);

const pools = casesOf(
  "KubernetesNodes",
  "cluster: main, version: v1.33",
  [
    ["", ""],
    ["", "kind", ON_1_5],
    ["version: ~base", "version (unpinned-version)"],
    ["cluster: ~base", "cluster"],
    ["cluster: other", "metadata.name"],
    ["minReplicas: 11, instanceType: u1.nano", "minReplicas, instanceType"],
  ],
  { name: "main-gpu" },
);

const disks = casesOf("VMDisk", "", [
  ["", "metadata.name (long-name)", named(37)],
  ["source: {upload: {}}", ""],
  ["source: {upload: {}, disk: {name: a}}", "source"],
  ["source: {disk: {name: demo}}", "source.disk.name"],
  ["source: {image: {}}", "source.image.name"],
  ["source: {image: {name: ubuntu}}", "source.image.name (unknown-image)"],
  ["source: {image: {name: debian-12}}", "storage (disk-too-small)"],
  ["source: {http: {url: 'https://example.com/a.img?token=a#b'}}", ""],
  ["source: {http: {url: https://example.com/a b.img}}", "source.http.url"],
  ["source: {http: {url: example.com/a.img}}", "source.http.url"],
]);

const SUBNET = "[{name: subnet-0123abcd}]";

const instances = casesOf("VMInstance", "disks: [{name: root}]", [
  ["", "metadata.name (long-name)", named(40)],
  ["disks: ~base", "disks"],
  ["disks: [{name: a, bus: ide}, {name: a}]", "disks[0].bus, disks[1].name"],
  ["instanceType: u1.huge", "instanceType (unknown-instance-type)"],
  ["instanceProfile: plan9", "instanceProfile (unknown-instance-profile)"],
  ["instanceProfile: debian", "instanceProfile", ON_1_4],
  ["instanceProfile: debian, instanceType: u1.nano", ""],
  ["instanceType: u1.micro", "instanceType"],
  ["instanceProfile: windows.11", "instanceType"],
  ["instanceType: '', resources: {cpu: 1, sockets: 2, memory: 4Gi}, instanceProfile: windows.11", ""],
  ["instanceType: '', resources: {cpu: 1, sockets: 1, memory: 1Gi}", "resources.memory"],
  ["instanceType: '', resources: {cpu: 1500m, sockets: 1, memory: 4Gi}", "resources.cpu"],
  ["instanceType: ''", "resources.cpu, resources.sockets, resources.memory"],
  ["resources: {memory: 8Gi}", "resources"],
  ["resources: {cpu: 2}", "resources, resources.sockets"],
  ["external: true, externalPorts: [22, 70000]", "externalPorts[1]"],
  ["external: true, externalPorts: [22, 80, 22]", "externalPorts[2]"],
  ["external: true, externalMethod: WholeIP, externalPorts: [22]", ""],
  ["external: true, externalMethod: WholeIP, externalPorts: [443]", "externalPorts"],
  ["externalPorts: [443]", "externalPorts"],
  ["externalPorts: []", ""],
  ["sshKeys: ['-----BEGIN OPENSSH PRIVATE KEY-----']", "sshKeys[0]"],
  [
    "networks: [{name: servers}, {name: subnet-a}, {}]",
    "networks[0].name (unknown-network), networks[1].name (unknown-network), networks[2].name",
  ],
  [`subnets: ${SUBNET}`, "subnets (retiring-field)"],
  [`networks: ${SUBNET}, subnets: ${SUBNET}`, ""],
  [`networks: ${SUBNET}, subnets: [{name: subnet-aaaaaaaa}]`, "subnets"],
]);

const machines = casesOf(
  "VirtualMachine",
  "",
  [
    ["", "kind", ON_1_4],
    ["", "metadata.name (long-name)", named(36)],
    ["running: false", "running"],
    ["external: true", "external (unexpectedly-public)"],
    ["external: true, externalMethod: WholeIP", ""],
    ["systemDisk: {image: debian, storage: 20}", "systemDisk.image, systemDisk.storage"],
    [
      "resources: {cpu: 2, sockets: 1, memory: 4Gi}, subnets: [{name: servers}]",
      "resources, subnets[0].name (unknown-network)",
    ],
  ],
  { platform: "devspace" },
);

export const COMPUTE_CASES = [kubernetes, pools, disks, instances, machines].flat();
