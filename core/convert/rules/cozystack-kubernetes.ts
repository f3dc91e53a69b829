import { isFields } from "../../basics/values";
import { type Draft, spec } from "../draft";

const MD0 = spec("nodeGroups", "md0");

/** The group that charts before 1.6 merged into every cluster. */
const MD0_REQUIRED = { minReplicas: 0, maxReplicas: 10, instanceType: "u1.medium", diskSize: "20Gi" };
const MD0_DEFAULTS = { ...MD0_REQUIRED, roles: ["ingress-nginx"] };

export function renameDiskSize(draft: Draft): void {
  for (const group of draft.pathsIn(spec("nodeGroups"))) {
    const [old, current] = [
      [...group, "ephemeralStorage"],
      [...group, "diskSize"],
    ];
    if (!draft.tree.at(old)) continue;
    if (draft.get(current) === "") draft.take(current);
    // The API fills in the default of its release's key, so an export can have both keys. Cozystack's migration keeps
    // `diskSize`.
    if (draft.has(current)) {
      draft.warn(old, "was removed, since diskSize is set and replaces it; check that size");
      draft.take(old);
    } else {
      draft.move(old, current);
      draft.advise(current, "the upgrade to 1.4 renames ephemeralStorage, which replaces the nodes");
    }
  }
}

/**
 * Writes out what the node group `md0` used to inherit. Otherwise 1.6 would delete those nodes or remove their role.
 */
export function leaveImplicitGroup(draft: Draft): void {
  const groups = draft.get(spec("nodeGroups"));
  if (!isFields(groups) || Object.keys(groups).length === 0) return;
  if (groups.md0 === null) {
    // With no other group, an empty map would bring md0 back.
    if (Object.keys(groups).length > 1) draft.take(MD0);
  } else if (isOlderThanTalos(draft)) {
    if (!draft.has(MD0))
      draft.warn(
        MD0,
        "was added, because releases before 1.6 gave every cluster this node group; remove it to delete its nodes",
      );
    for (const [key, value] of Object.entries(MD0_DEFAULTS)) {
      if (key !== "diskSize" || !draft.has([...MD0, "ephemeralStorage"])) draft.setDefault([...MD0, key], value);
    }
  } else if (!draft.has(MD0)) {
    const group = "0 to 10 nodes of u1.medium with 20Gi and the role ingress-nginx";
    draft.warn(MD0, `is not set: a cluster made before 1.6 has this group (${group}); declare it to keep those nodes`);
  } else if (!draft.has([...MD0, "roles"])) {
    draft.warn(
      [...MD0, "roles"],
      "is not set: before 1.6 md0 inherited the role ingress-nginx; add that role to keep it",
    );
  }
}

/** Whether the manifest predates 1.6 (Talos workers): it has something that only earlier releases accept. */
function isOlderThanTalos(draft: Draft): boolean {
  return (
    draft.get(spec("version")) === "v1.30" ||
    draft.pathsIn(spec("nodeGroups")).some((group) => draft.has([...group, "ephemeralStorage"])) ||
    (draft.has(MD0) && Object.keys(MD0_REQUIRED).some((key) => !draft.has([...MD0, key])))
  );
}
