import { type Fields, hasDeferred } from "../../basics/values";
import type { LiveObject } from "../../kubernetes/live-object";
import type { Declared } from "../../terraform/code";
import type { Held } from "../../terraform/recorded";
import { expectedManifest } from "../../terraform/writes";
import { type Handover, handoverOf } from "./handover";

/** An object that the deploy sends to the cluster. */
export interface Write {
  readonly object: Declared;
  readonly held?: Held;
  readonly live?: LiveObject;
  /** Left out where a value is unknown and has no earlier one to stand for it. */
  readonly manifest?: Fields;
  readonly handover?: Handover;
}

export function describeWrite({ object, held, live }: Omit<Write, "manifest" | "handover">): Write {
  const manifest = expectedManifest(object, held, live);
  const handover = live && handoverOf(object, manifest, live);
  return { object, held, live, manifest: hasDeferred(manifest) ? undefined : manifest, handover };
}
