import { listOf } from "../../../basics/wording";
import type { Risk } from "../../risk";
import { missingFrom } from "../common/edits";
import { rangeContains } from "./ranges";
import type { Application, Spec, TrafficRule } from "./schema";

export const DIRECTIONS = ["ingress", "egress"] as const;
type Direction = (typeof DIRECTIONS)[number];

const ANYONE = "anyone";
const MOST_NAMED = 4;

/** One thing that a rule allows. An empty port or protocol stands for all. */
interface Allowance {
  readonly peer: string;
  readonly port: string;
  readonly protocol: string;
}

const nameOf = ({ kind, name }: Application): string => `${kind}/${name}`;

/** The other ends of a rule, by the ways to name them that Cilium cannot combine. */
export function peersOf(rule: TrafficRule): Record<"pods" | "addresses" | "domains", readonly string[]> {
  const [applications, groups, addresses, domains] =
    "fromApp" in rule
      ? [rule.fromApp, rule.fromSG, rule.fromCIDR, []]
      : [rule.toApp, rule.toSG, rule.toCIDR, rule.toFQDNs];
  return {
    pods: [...applications.map(nameOf), ...groups.map((group) => `SecurityGroup/${group}`)],
    addresses,
    domains: domains.map(({ matchName = "", matchPattern = "" }) => matchName + matchPattern),
  };
}

export function allowancesOf(rule: TrafficRule): Allowance[] {
  const peers = Object.values(peersOf(rule)).flat();
  const ports = rule.toPorts.flatMap((entry) => entry.ports);
  if (peers.length === 0 && ports.length === 0) return [];
  return (peers.length > 0 ? peers : [ANYONE]).flatMap((peer) =>
    (ports.length > 0 ? ports : [{}]).map(({ port = "", protocol = "" }) => ({
      peer,
      port,
      protocol: protocol.toUpperCase().replace("ANY", ""),
    })),
  );
}

function covers(wider: Allowance, { peer, port, protocol }: Allowance): boolean {
  const hasPeer = [ANYONE, peer].includes(wider.peer) || rangeContains(wider.peer, peer);
  return hasPeer && ["", port].includes(wider.port) && ["", protocol].includes(wider.protocol);
}

function describe(allowances: readonly Allowance[], direction: Direction): string {
  const all = allowances.map(({ peer, port, protocol }) => {
    const ports = [protocol, port === "" ? "ports" : `port ${port}`].filter(Boolean).join(" ");
    return `${direction === "ingress" ? "from" : "to"} ${peer} on ${port === "" ? "all " : ""}${ports}`;
  });
  const shown = all.length > MOST_NAMED ? [...all.slice(0, MOST_NAMED), `${all.length - MOST_NAMED} more`] : all;
  return listOf(shown, "and");
}

/** Compares what the rules allow, so that reordering, splitting or narrowing them opens nothing. */
export function trafficRisks(before: Spec, after: Spec): Risk[] {
  const [former, members] = [before.attachments.map(nameOf), after.attachments.map(nameOf)];
  const joining = missingFrom(members, former).map((member): Risk => {
    const message = `${member} joins the group, and is open to what the rules of this group and of others allow its members`;
    return { risk: "exposes", path: ["attachments", members.indexOf(member)], message };
  });
  if (members.length === 0) return [];

  const opened = DIRECTIONS.flatMap((direction) => {
    const allowed = former.length === 0 ? [] : before[direction].flatMap(allowancesOf);
    return after[direction].flatMap((rule, index): Risk[] => {
      const added = allowancesOf(rule).filter((allowance) => !allowed.some((old) => covers(old, allowance)));
      if (added.length === 0) return [];
      return [{ risk: "exposes", path: [direction, index], message: `allows traffic ${describe(added, direction)}` }];
    });
  });
  return [...joining, ...opened];
}
