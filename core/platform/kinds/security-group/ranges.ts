import { rangeOrAddress } from "../common/addresses";

/** Whether every address of `inner` is in `outer`. Each is an address or a range, and other text is in no range. */
export function rangeContains(outer: string, inner: string): boolean {
  const isRange = (text: string): boolean => rangeOrAddress.safeParse(text).success;
  return isRange(outer) && isRange(inner) && prefixOf(inner).startsWith(prefixOf(outer));
}

/** The IP version, followed by the bits that all addresses of the range share. */
function prefixOf(range: string): string {
  const [address = "", length = Infinity] = range.split("/");
  const [version, bits] = address.includes(":")
    ? ["6", groupsOf(address).map((group) => parseInt(group, 16).toString(2).padStart(16, "0"))]
    : ["4", address.split(".").map((octet) => Number(octet).toString(2).padStart(8, "0"))];
  return `${version}:${bits.join("").slice(0, Number(length))}`;
}

/** The eight groups of an IPv6 address. URL turns an IPv4 address at its end into two of them. */
function groupsOf(address: string): string[] {
  const halves = new URL(`http://[${address}]`).hostname.slice(1, -1).split("::");
  const [head = [], tail = []] = halves.map((half) => half.split(":").filter(Boolean));
  return [...head, ...Array<string>(8 - head.length - tail.length).fill("0"), ...tail];
}
