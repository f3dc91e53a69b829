import { BlockList, isIPv4 } from "node:net";
import fc from "fast-check";
import { parse } from "yaml";
import { formatPath } from "../../../../../core/basics/values";
import { checkManifest } from "../../../../../core/platform/check/manifest";
import { securityGroup } from "../../../../../core/platform/kinds/security-group";
import { rangeContains } from "../../../../../core/platform/kinds/security-group/ranges";
import { effectiveSpec } from "../../../../../core/platform/spec";
import { editRisks, exposureRisks } from "../../../../../core/platform/edit-risks";

const specOf = (text: string) =>
  effectiveSpec(securityGroup, { attachments: [{ kind: "Postgres", name: "db" }], ...parse(`{${text}}`) }, "1.6");
const from = (range: string, port = "{port: '5432', protocol: TCP}") =>
  `{fromCIDR: ['${range}'], toPorts: [{ports: [${port}]}]}`;
const OFFICE = `ingress: [${from("192.0.2.0/24")}]`;

test.each([
  [
    "a wider range",
    `ingress: [${from("192.0.0.0/16")}]`,
    "ingress[0]: allows traffic from 192.0.0.0/16 on TCP port 5432",
  ],
  ["another port", `ingress: [${from("192.0.2.0/24", "{port: '22'}")}]`, "from 192.0.2.0/24 on port 22"],
  ["no ports", "ingress: [{fromCIDR: [192.0.2.0/24]}]", "from 192.0.2.0/24 on all ports"],
  ["no peers", "ingress: [{toPorts: [{ports: [{port: '5432'}]}]}]", "from anyone on port 5432"],
  ["another IP version", `ingress: [${from("::/0")}]`, "from ::/0"],
  [
    "a group",
    `ingress: [${from("192.0.2.0/24")}, {fromSG: [web]}]`,
    "ingress[1]: allows traffic from SecurityGroup/web",
  ],
  ["the other direction", `${OFFICE}, egress: [{toCIDR: [192.0.2.1]}]`, "egress[0]: allows traffic to 192.0.2.1"],
  ["another member", `${OFFICE}, attachments: [{kind: Redis, name: db}]`, "attachments[0]: Redis/db joins"],
])("an edit to %s exposes", (_what, after, expected) => {
  const risks = editRisks(securityGroup, specOf(OFFICE), specOf(after), "1.6");
  expect(risks.map(({ risk, path, message }) => [risk, `${formatPath(path)}: ${message}`])).toEqual([
    ["exposes", expect.stringContaining(expected)],
  ]);
});

test.each([
  ["a narrower range", `ingress: [${from("192.0.2.128/25")}]`],
  ["two addresses of the range", `ingress: [${from("192.0.2.7")}, ${from("192.0.2.9/32")}]`],
  ["another spelling", `ingress: [${from("192.0.2.0/24", "{port: '5432', protocol: tcp}")}]`],
  ["no rule", ""],
  ["no members", "attachments: [], ingress: [{fromCIDR: [0.0.0.0/0]}]"],
])("an edit to %s opens nothing", (_what, after) => {
  expect(editRisks(securityGroup, specOf(OFFICE), specOf(after), "1.6")).toEqual([]);
});

test("a new group exposes its members, and each of its rules", () => {
  const paths = exposureRisks(securityGroup, specOf(OFFICE), "1.6").map(({ path }) => formatPath(path));
  expect(paths).toEqual(["attachments[0]", "ingress[0]"]);
});

test.each([
  ["apps.cozystack.io/v1alpha1", "write sdn.cozystack.io/v1alpha1"],
  ["ec2.aws.upbound.io/v1beta1", "deploy it to a managed Kubernetes cluster"],
])("a SecurityGroup of %s is refused", (apiVersion, remedy) => {
  expect(checkManifest({ apiVersion, kind: "SecurityGroup", metadata: { name: "a" } }, "1.6")).toMatchObject([
    { message: expect.stringContaining(remedy) },
  ]);
});

test("ranges contain what Node's BlockList says that they do", () => {
  const property = fc.property(
    fc.oneof(fc.tuple(fc.ipV4(), fc.ipV4(), fc.nat(32)), fc.tuple(fc.ipV6(), fc.ipV6(), fc.nat(8))),
    ([start, address, bits]) => {
      const [family, list] = [isIPv4(start) ? "ipv4" : "ipv6", new BlockList()] as const;
      list.addSubnet(start, bits, family);
      expect(rangeContains(`${start}/${bits}`, address)).toBe(list.check(address, family));
    },
  );
  fc.assert(property, { seed: 1, numRuns: 300 });
});
