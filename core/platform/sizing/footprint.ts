import type { Fields } from "../../basics/values";
import type { Kind } from "../kind";
import { type Footprint, totalOf } from "./sizes";
import { unlessMalformed } from "../spec";

/** What an object counts against the quota. `spec` has its defaults, and gives no result if it has the wrong shape. */
export function footprintOf(kind: Kind, spec: Fields): Footprint | undefined {
  const total = unlessMalformed(() => totalOf(kind.footprint(spec)));
  return total && Number.isFinite(total.cpu + total.memory + total.storage) ? total : undefined;
}
