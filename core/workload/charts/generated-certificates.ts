import { createPrivateKey, X509Certificate } from "node:crypto";

/** A certificate is made anew once this much of its life has passed. */
const RENEWAL_AGE = 0.8;

/** A part that a chart has just generated, and the earlier one that would take its place. */
export interface Pair {
  readonly fresh: string;
  readonly kept?: string;
}

export function isDueForRenewal(text: string, now: number): boolean {
  const certificate = certificateIn(text);
  if (!certificate) return false;
  const [from, to] = [Date.parse(certificate.validFrom), Date.parse(certificate.validTo)];
  return now > from + (to - from) * RENEWAL_AGE;
}

/**
 * The fresh certificates and their keys, if any earlier certificate cannot stay. They go together, since one signs another.
 * A key that belongs to no certificate may encrypt data, and is never among them.
 */
export function renewedParts(pairs: readonly Pair[], now: number): Set<string> {
  const certified = pairs.flatMap((pair) => {
    const certificate = certificateIn(pair.fresh);
    return certificate ? [{ ...pair, certificate }] : [];
  });
  const canStay = certified.every(({ certificate, kept = "" }) => {
    const old = certificateIn(kept);
    const hasSameNames = old?.subject === certificate.subject && old.subjectAltName === certificate.subjectAltName;
    return hasSameNames && !isDueForRenewal(kept, now);
  });
  if (canStay) return new Set();
  const isTheirKey = (text: string): boolean => {
    const key = parsed(text, "PRIVATE KEY", createPrivateKey);
    return key !== undefined && certified.some(({ certificate }) => certificate.checkPrivateKey(key));
  };
  return new Set([...certified, ...pairs.filter(({ fresh }) => isTheirKey(fresh))].map(({ fresh }) => fresh));
}

function certificateIn(text: string): X509Certificate | undefined {
  return parsed(text, "BEGIN CERTIFICATE", (pem) => new X509Certificate(pem));
}

/** A block inside a configuration file may be indented, or quoted on one line. */
function parsed<T>(text: string, label: string, parse: (pem: string) => T): T | undefined {
  if (!text.includes(label)) return undefined;
  try {
    return parse(text.replaceAll("\\n", "\n").replace(/^ +/gm, ""));
  } catch {
    return undefined;
  }
}
