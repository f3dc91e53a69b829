import { listOf } from "../../basics/wording";
import { type Check, defineKind } from "../kind";
import { schema, type Spec } from "./security-group/schema";
import { allowancesOf, DIRECTIONS, peersOf, trafficRisks } from "./security-group/traffic";

// The API stores a group as a CiliumNetworkPolicy, and accepts some groups that Cilium then silently ignores.

function checkRules(spec: Spec, check: Check): void {
  check.each(DIRECTIONS, (direction) =>
    check.each(spec[direction] as readonly Spec[typeof direction][number][], (rule, index) => {
      const ways = Object.entries(peersOf(rule)).flatMap(([way, peers]) => (peers.length > 0 ? [way] : []));
      if (ways.length > 1) {
        const message = `names ${listOf(ways, "and")} in one rule, so Cilium drops the whole group; write a rule for each`;
        check.error([direction, index], message);
      } else if (allowancesOf(rule).length === 0) {
        check.warn("no-effect", [direction, index], "names no peer and no port, so it allows nothing; remove it");
      }
    }),
  );
}

function checkDomains({ egress }: Spec, check: Check): void {
  check.each(egress, ({ toFQDNs }, rule) =>
    check.each(toFQDNs, ({ matchName, matchPattern }, index) => {
      if (Boolean(matchName) !== Boolean(matchPattern)) return;
      const found = matchName ? "both matchName and matchPattern" : "neither matchName nor matchPattern";
      check.error(["egress", rule, "toFQDNs", index], `has ${found}; write one of them`);
    }),
  );
}

export const securityGroup = defineKind({
  kind: "SecurityGroup",
  plural: "securitygroups",
  prefix: "",
  platforms: ["1.6"],
  schema,
  rules: [
    checkRules,
    checkDomains,
    ({ attachments }, check) => {
      if (attachments.length > 0) return;
      check.warn("no-effect", ["attachments"], "is empty, so the group has no members; list an application");
    },
  ],
  risks: trafficRisks,
  footprint: () => [],
});
