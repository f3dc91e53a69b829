import { API_VERSION } from "../../platform/devspace";
import { isFields } from "../../basics/values";
import { type Draft, spec } from "../draft";

export function splitVirtualMachine(draft: Draft): void {
  const name = draft.get(["metadata", "name"]);
  if (
    typeof name !== "string" ||
    !isFields(draft.get(spec()) ?? {}) ||
    !isFields(draft.get(spec("systemDisk")) ?? {})
  ) {
    draft.error(
      ["kind"],
      "cannot be split into a VMDisk and a VMInstance; give it a name, make spec and systemDisk maps, and convert again",
    );
    return;
  }
  if (draft.has(spec("disks"))) {
    draft.error(spec("disks"), "is not a field of VirtualMachine; remove it, convert, and add it to the VMInstance");
    return;
  }
  draft.becomeKind("VMInstance");
  draft.setDefault(spec("systemDisk"), {});
  draft.move(spec("systemDisk"), spec("disks"));
  const disk = draft.splitOff(API_VERSION, "VMDisk", Object.fromEntries(draft.tree.at(spec("disks"))?.children ?? []));
  draft.set(spec("disks"), [{ name }]);
  if (!draft.has(spec("running"))) draft.setDefault(spec("runStrategy"), "Always");

  const image = spec("source", "image", "name");
  disk.move(spec("image"), image);
  disk.setDefault(image, "ubuntu");
  disk.setDefault(spec("storage"), "5Gi");
  disk.setDefault(spec("storageClass"), "replicated");
  disk.advise(
    image,
    "a migrated disk keeps its volume, but a new disk needs an image that the cloud offers, such as ubuntu-24.04",
  );
  const check = "check that the cloud's migration made both objects correctly, and import them before you deploy";
  draft.warn(
    ["kind"],
    `the VirtualMachine is now a VMDisk and a VMInstance, and deleting the VirtualMachine deletes its disk; ${check}`,
  );
}

export function replaceRunning(draft: Draft): void {
  const running = draft.get(spec("running"));
  if (running !== undefined && typeof running !== "boolean") {
    draft.error(spec("running"), "is neither true nor false; replace it with runStrategy Always or Halted");
  } else if (draft.has(spec("runStrategy"))) {
    if (running !== undefined) draft.warn(spec("running"), "was removed, since runStrategy is set and replaces it");
    draft.take(spec("running"));
  } else {
    if (running === false) draft.warn(spec("running"), "became runStrategy Halted, which stops the machine if it runs");
    draft.move(spec("running"), spec("runStrategy"), running === false ? "Halted" : "Always");
  }
}

export function renameSubnets(draft: Draft): void {
  draft.removeIfEmpty(spec("subnets"));
  if (draft.has(spec("subnets"))) draft.removeIfEmpty(spec("networks"));
  draft.move(spec("subnets"), spec("networks"));
}
