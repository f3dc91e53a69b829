import type { LiveObject } from "../../kubernetes/live-object";
import { hasEnded } from "../../kubernetes/pod";
import type { Parts } from "./parts";

/** The parts of a deleted object that still run and are not being deleted, named like `pod postgres-db-1`. */
export function leftoversIn(parts: Pick<Parts, "monitors" | "pods">): { monitors: string[]; pods: string[] } {
  const stays = (part: LiveObject): boolean => !part.metadata.deletionTimestamp && !hasEnded(part);
  return {
    monitors: parts.monitors.filter(stays).map(({ metadata }) => `monitor ${metadata.name}`),
    pods: parts.pods.filter(stays).map(({ metadata }) => `pod ${metadata.name}`),
  };
}
