import { z } from "zod";
import { withFacts } from "../../schema/facts";
import { textLike } from "../../schema/types";

// Addresses that charts paste into nginx or HAProxy files, or into YAML. None of these forms can inject other text.

const HOST = /^[A-Za-z0-9_]([A-Za-z0-9_.-]*[A-Za-z0-9.])?$/;

const ip = z.union([z.ipv4(), z.ipv6()]);
const cidr = z.union([z.cidrv4(), z.cidrv6()]);

const isIp = (text: string): boolean => ip.safeParse(text).success;
const isCidr = (text: string): boolean => cidr.safeParse(text).success;
const isHost = (text: string): boolean => HOST.test(text) || isIp(text.replace(/^\[(.*)\]$/, "$1"));

function isHostAndPort(text: string): boolean {
  const [, name = "", port = "0"] = /^(.*):(\d+)$/.exec(text) ?? [];
  return isHost(name) && Number(port) >= 1 && Number(port) <= 65535;
}

export const ipAddress = textLike(isIp, 'is not an IP address; write one such as "192.0.2.1"');
/** Unspecified, loopback, link-local, and link-local multicast. */
const SPECIAL_ADDRESS =
  /^(0\.0\.0\.0$|127\.|169\.254\.|224\.0\.0\.|[0:]+$|[0:]+:0*1$|[fF][eE][89abAB][0-9a-fA-F]:|[fF][fF][0-9a-fA-F]2:)/;

export const serviceAddress = withFacts(ipAddress, {
  text: [
    {
      forbidden: SPECIAL_ADDRESS,
      problem: "is an address that no Service may listen on; use one of the cloud's nodes",
    },
  ],
});
export const host = textLike(isHost, "is not a host; write a name or an IP address, with no port");
export const hostOrNone = textLike(
  (text) => text === "" || isHost(text),
  "is not a host; write a name or an IP address",
);
export const hostAndPort = textLike(isHostAndPort, 'is not a host and a port; write one such as "192.0.2.1:80"');

const NOT_A_RANGE = 'is not an address range; write one such as "192.0.2.0/24"';

export const range = textLike(isCidr, NOT_A_RANGE);
export const rangeOrAddress = textLike((text) => isCidr(text) || isIp(text), NOT_A_RANGE);
/** One range, or one of each IP version with a comma between. */
export const dualStackRange = textLike((text) => text.split(",").every(isCidr), NOT_A_RANGE);

/** Whether two IPv4 ranges have an address in common. */
export function rangesOverlap(a: string, b: string): boolean {
  const [first, second] = [boundsOf(a), boundsOf(b)];
  return first !== undefined && second !== undefined && first.start < second.end && second.start < first.end;
}

function boundsOf(text: string): { start: number; end: number } | undefined {
  const [, address, bits] = /(\d+(?:\.\d+){3})\/(\d+)/.exec(text) ?? [];
  if (address === undefined) return undefined;
  const size = 2 ** (32 - Number(bits));
  const start = Math.floor(address.split(".").reduce((sum, octet) => sum * 256 + Number(octet), 0) / size) * size;
  return { start, end: start + size };
}
