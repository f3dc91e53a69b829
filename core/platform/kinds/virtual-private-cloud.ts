import { createHash } from "node:crypto";
import type { z } from "zod";
import { defineKind, type Rule } from "../kind";
import { withFacts } from "../schema/facts";
import { list, object, text } from "../schema/types";
import { quote } from "../../basics/wording";
import { dualStackRange, ipAddress, range, rangesOverlap } from "./common/addresses";
import { changed, missingFrom, namesOf, risky } from "./common/edits";
import { CONVERT, nameStaysText, refuseRepeatedNames } from "./common/rules";
import { DNS_LABEL, LABEL_TEXT, STAYS_TEXT } from "./common/text";

const PREFIX = "virtualprivatecloud-";

const subnet = object({
  /** The subnet's name. Its ID derives from the name, so renaming replaces the subnet, even with machines attached. */
  name: text(...LABEL_TEXT, STAYS_TEXT),
  /** Its address range, such as `172.16.0.0/24`. The chart does not insist on one, but the network does. */
  cidr: risky(dualStackRange, changed, "disrupts", "attached machines may lose their addresses").optional(),
});

const schema = object({
  /** The subnets that machines can attach to. */
  subnets: withFacts(list(subnet), {
    formerShape: `the map of subnets became a list of {name, cidr} in 1.0; ${CONVERT}`,
  }),
  /** Other VPCs to connect to. Each must list this one too. */
  peers: list(
    object({
      /** Namespace of the other VPC's tenant. */
      tenantNamespace: text(...DNS_LABEL),
      /** Name of the other VPC. */
      vpcName: text(...DNS_LABEL),
    }),
  ),
  /** Static routes. */
  routes: list(
    object({
      /** The destination range. */
      cidr: range,
      /** The address that traffic for it goes to. */
      nextHopIP: ipAddress,
    }),
  ),
});

function digest(parts: readonly string[], length: number): string {
  return createHash("sha256").update(parts.join("/")).digest("hex").slice(0, length);
}

export function vpcId(namespace: string, name: string): string {
  return `vpc-${digest([namespace, PREFIX + name], 6)}`;
}

/** What a machine's `networks` calls the subnet. */
export function subnetId(namespace: string, vpcName: string, subnetName: string): string {
  return `subnet-${digest([namespace, vpcId(namespace, vpcName), subnetName], 8)}`;
}

const ranges: Rule<z.output<typeof schema>> = ({ subnets }, check) => {
  const taken: string[] = [];
  check.each(subnets, ({ cidr }, index) => {
    const path = ["subnets", index, "cidr"];
    if (cidr === undefined) {
      check.error(path, 'is required, or the subnet has no addresses; write one such as "172.16.0.0/24"');
      return;
    }
    const clash = taken.find((earlier) => rangesOverlap(earlier, cidr));
    if (clash !== undefined) check.error(path, `${quote(cidr)} overlaps ${quote(clash)}; choose a free range`);
    taken.push(cidr);
  });
};

export const virtualPrivateCloud = defineKind({
  kind: "VirtualPrivateCloud",
  plural: "virtualprivateclouds",
  prefix: PREFIX,
  schema,
  takesNull: ["subnets", "peers", "routes"],
  rules: [
    nameStaysText,
    ({ subnets }, check) => refuseRepeatedNames(check, ["subnets"], subnets),
    ranges,
    ({ peers }, check) =>
      check.each(peers, ({ vpcName }, index) => {
        const message = `works only once ${quote(vpcName)} lists this VPC under its own peers; check that it does`;
        check.warn("one-sided-peering", ["peers", index], message);
      }),
  ],
  risks: (before, after) =>
    missingFrom(namesOf(before.subnets), namesOf(after.subnets)).map((name) => ({
      risk: "disrupts",
      path: ["subnets"],
      message: `${quote(name)} is deleted, even if machines are attached to it`,
    })),
  footprint: () => [],
});
