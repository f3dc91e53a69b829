import { createHash } from "node:crypto";
import { type Fields, valueAt } from "../../basics/values";
import { hookStepAddress } from "../../contract/addresses";
import type { Installation } from "../../contract/chart-hooks";
import { mayOutliveRelease } from "../protection";
import type { Write } from "./writes";

/** The id of an installation that was there before the stack ran its hooks, such as one that Helm made. */
const FOUND = "found";

/**
 * Whether a deploy installs a release or upgrades it. An install lasts until all its hooks have run, however many deploys
 * that takes. Two markers in the state, one made before the hooks and one after them, hold the id of the installation.
 */
export function installationOf(
  release: string,
  candidates: readonly Write[],
  state: ReadonlyMap<string, Fields>,
): Installation {
  const [begun, finished] = (["begun", "finished"] as const).map((marker) => {
    const id = valueAt(state.get(hookStepAddress(marker, release)), ["triggers", "installation"]);
    return typeof id === "string" ? id : undefined;
  });
  // A Job may delete itself, and what holds data may outlive an uninstall.
  const lasting = candidates.filter(
    ({ object }) =>
      object.release === release && !mayOutliveRelease(object, object.manifest) && !object.isReplacedOnChange,
  );
  const recorded = begun ?? finished;
  const isPresent = lasting.some(({ live }) => live);
  const isWiped = !isPresent && lasting.some(({ held }) => held);
  const next = createHash("sha256").update(`${recorded}`).digest("hex").slice(0, 8);
  const id = isWiped ? next : (recorded ?? (isPresent ? FOUND : next));
  return { id, event: id === FOUND || id === finished ? "upgrade" : "install" };
}
