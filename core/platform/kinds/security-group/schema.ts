import { z } from "zod";
import { API_GROUP } from "../../devspace";
import { type TextRule, withFacts } from "../../schema/facts";
import { list, object, text, textLike } from "../../schema/types";
import { rangeOrAddress } from "../common/addresses";
import { LABEL_TEXT } from "../common/text";

const RESERVED: TextRule = {
  forbidden: /^(world|cluster|kube-apiserver|host|remote-node|health|init|unmanaged|all)$/,
  problem: "is a name that Cilium reserves, so the API refuses it; use a range of addresses, or another name",
};

const application = object({
  /** The application's kind, such as `"Postgres"`. */
  kind: text(...LABEL_TEXT),
  /** The application's name. */
  name: text(...LABEL_TEXT, RESERVED),
  /** The API group of that kind. */
  apiGroup: text(...LABEL_TEXT).default(API_GROUP),
});

const groupName = text(...LABEL_TEXT, RESERVED);

function isPort(port: string): boolean {
  if (/^[-+]?\d+$/.test(port)) return Number(port) >= 1 && Number(port) <= 65535;
  return port === "" || (port.length <= 15 && /^[a-z0-9]+(-[a-z0-9]+)*$/.test(port) && /[a-z]/.test(port));
}

const port = withFacts(textLike(isPort, "is not a port; write a number from 1 to 65535, or a port's name"), {
  mend: (value) => (Number.isInteger(value) ? String(value) : value),
}) as z.ZodType as z.ZodType<string, string | number>;

const PROTOCOLS = ["TCP", "UDP", "SCTP", "ANY"];

const protocol = textLike(
  (written) => written === "" || PROTOCOLS.includes(written.toUpperCase()),
  "is not a protocol; use TCP, UDP, SCTP or ANY",
) as z.ZodType as z.ZodType<string, "TCP" | "UDP" | "SCTP" | "ANY">;

const toPorts = list(
  object({
    /** The ports, each with its protocol. */
    ports: list(
      object({
        /** A number, or the name of a container's port; every port when left out. */
        port: port.optional(),
        /** `TCP`, `UDP` or `SCTP`; any of them when left out. */
        protocol: protocol.optional(),
      }),
    ),
  }),
);

const NOT_A_DOMAIN = 'is not a domain name; write one such as "api.example.com"';

export const schema = object({
  /** The applications whose pods are the group's members. */
  attachments: list(application),
  /** Who may connect to the members. A rule that lists only ports lets anyone connect to those. */
  ingress: list(
    object({
      /** Applications of this tenant. */
      fromApp: list(application),
      /** The members of these SecurityGroups. */
      fromSG: list(groupName),
      /** Addresses or ranges. They need a rule of their own. */
      fromCIDR: list(rangeOrAddress),
      /** The members' ports that the rule opens; all of them when empty. */
      toPorts,
    }),
  ),
  /** What the members may connect to. A rule that lists only ports allows those at any destination. */
  egress: list(
    object({
      /** Applications of this tenant. */
      toApp: list(application),
      /** The members of these SecurityGroups. */
      toSG: list(groupName),
      /** Addresses or ranges. They need a rule of their own. */
      toCIDR: list(rangeOrAddress),
      /** Domain names. They need a rule of their own. */
      toFQDNs: list(
        object({
          /** One name. */
          matchName: textLike(/^[-\w.]*$/, NOT_A_DOMAIN).optional(),
          /** A name in which `*` stands for one label, as in `"*.example.com"`. */
          matchPattern: textLike(/^[-\w.*]*$/, NOT_A_DOMAIN).optional(),
        }),
      ),
      /** The destinations' ports that the rule allows; all of them when empty. */
      toPorts,
    }),
  ),
});

export type Spec = z.output<typeof schema>;
export type Application = z.output<typeof application>;
export type TrafficRule = Spec["ingress" | "egress"][number];
