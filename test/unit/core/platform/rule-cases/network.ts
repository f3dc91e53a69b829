import { casesOf, named, ON_1_4 } from "./case";

const externalDns = casesOf("ExternalDNS", "provider: cloudflare, cloudflare: {apiToken: t}", [
  ["", "", named(53)],
  ["", "", ON_1_4],
  ["", "metadata.name", named(54)],
  ["", "metadata.name", { name: "off" }],
  ["", "metadata.name", { name: "info" }],
  ["provider: ~base", "provider"],
  ["provider: route53", "provider"],
  ["cloudflare: {apiKey: k, apiEmail: a@example.com}", ""],
  ["cloudflare: {apiKey: k}", "cloudflare (missing-credentials)"],
  ["cloudflare: {apiToken: t, proxied: true}", "cloudflare.proxied (no-effect)"],
  ["cloudflare: {token: t}", "cloudflare.token, cloudflare (missing-credentials)"],
  ["provider: aws", "aws (missing-credentials), cloudflare (no-effect)"],
  [
    "provider: aws, cloudflare: ~base, aws: {accessKeyId: a, secretAccessKey: b, zoneType: public}",
    "aws.zoneType (no-effect)",
  ],
  ["provider: google, cloudflare: ~base, google: {serviceAccountKey: k}", "provider (missing-credentials)"],
  ["provider: inmemory, cloudflare: ~base", ""],
  ["annotationPrefix: internal.dns/", ""],
  ["annotationPrefix: internal.dns", "annotationPrefix"],
  ["extraArgs: [--interval=1m, '--txt-prefix=a: b']", "extraArgs[1]"],
  ["extraArgs: ['--fqdn-template={{.Name}}.example.com']", "extraArgs[0] (no-effect)"],
]);

const ports = (entries: string) => `ingress: [{toPorts: [{ports: [${entries}]}]}]`;
const PORT = "ingress[0].toPorts[0].ports";

const securityGroup = casesOf("SecurityGroup", "attachments: [{kind: Postgres, name: db}]", [
  ["", "", named(63)],
  ["", "metadata.name", named(64)],
  ["", "kind", ON_1_4],
  ["attachments: []", "attachments (no-effect)"],
  ["attachments: [{kind: Postgres}, {kind: Redis, name: world}]", "attachments[0].name, attachments[1].name"],
  ["ingress: [{fromApp: [{kind: Redis, name: a}], fromSG: [web]}, {fromCIDR: [192.0.2.1, '2001:db8::/32']}]", ""],
  ["ingress: [{fromSG: [web], fromCIDR: [192.0.2.0/24]}]", "ingress[0]"],
  ["ingress: [{fromSG: [host]}, {fromCIDR: [192.0.2.0/33]}]", "ingress[0].fromSG[0], ingress[1].fromCIDR[0]"],
  ["ingress: [{}]", "ingress[0] (no-effect)"],
  [ports("{port: '1'}, {port: '65535', protocol: udp}, {port: http-alt}, {protocol: SCTP}"), ""],
  [ports("{port: '0'}, {port: '65536'}, {port: 80-90}"), `${PORT}[0].port, ${PORT}[1].port, ${PORT}[2].port`],
  [ports("{port: 80}, {protocol: ICMP}"), `${PORT}[0].port, ${PORT}[1].protocol`],
  ["egress: [{toFQDNs: [{matchName: api.example.com}, {matchPattern: '*.example.com'}]}]", ""],
  ["egress: [{toFQDNs: [{}, {matchName: a, matchPattern: b}]}]", "egress[0].toFQDNs[0], egress[0].toFQDNs[1]"],
  ["egress: [{toFQDNs: [{matchName: '*.example.com'}]}]", "egress[0].toFQDNs[0].matchName"],
  ["egress: [{toFQDNs: [{matchName: a}], toCIDR: [192.0.2.1]}]", "egress[0]"],
]);

export const NETWORK_CASES = [...externalDns, ...securityGroup];
