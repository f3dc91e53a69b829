import { hash } from "node:crypto";
import { FORMER_SECRETS_ANNOTATION } from "../contract/annotations";
import type { LiveObject } from "../kubernetes/live-object";
import { spellingsOf } from "./masking";

// The platform can go on quoting a password after it has left the spec, and whoever reads that message may have neither
// the code nor the state. So an object keeps a fingerprint of each secret that has left it: the length and a short hash.

/** Enough to find a secret in a message, and too little to confirm a guess among many. */
const HASH_LENGTH = 6;
const MOST_KEPT = 40;

function fingerprint(text: string, tenant: string): string {
  return `${text.length}:${hash("sha256", `${tenant} ${text}`).slice(0, HASH_LENGTH)}`;
}

function listFingerprints({ metadata }: LiveObject): string[] {
  return metadata.annotations?.[FORMER_SECRETS_ANNOTATION]?.match(/\b[1-9]\d*:\w+/g) ?? [];
}

/** The annotation for an object whose secrets change from `before` to `after`, unless it stays as it is. */
export function rememberSecrets(
  live: LiveObject,
  before: readonly string[],
  after: readonly string[],
  tenant: string,
): string | undefined {
  const [staying, known] = [new Set(after.flatMap(spellingsOf)), listFingerprints(live)];
  const leaving = before.flatMap(spellingsOf).filter((text) => !staying.has(text));
  const added = leaving.map((text) => fingerprint(text, tenant)).filter((one) => !known.includes(one));
  return added.length > 0 ? [...new Set([...added, ...known])].slice(0, MOST_KEPT).join(" ") : undefined;
}

/** A search of text for what these objects once had as secrets. */
export function formerSecretsFinder(objects: readonly LiveObject[], tenant: string): (text: string) => string[] {
  const known = new Set(objects.flatMap(listFingerprints));
  const lengths = [...new Set([...known].map((one) => parseInt(one)))];
  return (text) =>
    lengths
      .flatMap((length) => Array.from({ length: text.length - length + 1 }, (_, at) => text.slice(at, at + length)))
      .filter((part) => known.has(fingerprint(part, tenant)));
}
