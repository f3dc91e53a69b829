import { z } from "zod";
import { INSTANCE_PROFILES, type InstanceProfile } from "../sizing/instance-types";
import { IDLE, MONITORED } from "../health/health";
import { defineKind, type Rule } from "../kind";
import { withFacts } from "../schema/facts";
import { flag, list, object, type Suggested, text, textLike } from "../schema/types";
import { replicated } from "../sizing/sizes";
import { quote } from "../../basics/wording";
import { changed, missingFrom, namesOf, risky } from "./common/edits";
import { CONVERT, refuseRepeatedNames } from "./common/rules";
import { DNS_LABEL, THROUGH_YAML, UNQUOTED_NAME } from "./common/text";
import { machineFields, networks } from "./machines/fields";
import { checkNetworks, machineRisks, machineRules, machineSize } from "./machines/rules";

const profile: Suggested<InstanceProfile> = text(...UNQUOTED_NAME);

const shape = object(machineFields, {
  /** Answers pings on the public address when only `externalPorts` are published. */
  externalAllowICMP: flag(true),
  /** When the machine runs. `Halted` stops it. */
  runStrategy: risky(
    z.enum(["Always", "Halted", "Manual", "RerunOnFailure", "Once"]),
    (_before, after) => after === "Halted",
    "disrupts",
    "the machine is stopped",
  ).default("Always"),
  /** The guest system that the virtual hardware is tuned for; empty for none. */
  instanceProfile: withFacts(profile, { choicesOn: { "1.4": INSTANCE_PROFILES } }).default("ubuntu"),
  /**
   * The VMDisks to attach, in boot order. Removing a disk from this list, or deleting the machine, does not delete the
   * disk.
   */
  disks: list(
    object({
      /** Name of a VMDisk. */
      name: text(...DNS_LABEL),
      /** `virtio`, `scsi`, `sata` or `usb`. The profile chooses when left out. */
      bus: textLike(/^(virtio|scsi|sata|usb)?$/, "is not a bus; use virtio, scsi, sata or usb").optional(),
    }),
  ),
  /** VPC subnets to attach, beside the default network. */
  networks,
  /** The former name of `networks`, read only while that is empty. */
  subnets: networks,
  /** The CPU model that the guest sees; the cloud's default when empty. */
  cpuModel: text(THROUGH_YAML).default(""),
});

const schema = withFacts(shape, {
  hints: {
    running: `it is ignored since 1.0; write runStrategy: "Halted" or "Always" (${CONVERT})`,
    systemDisk:
      "a VMInstance has no disk of its own; declare a VMDisk with this image and storage, and list it in disks",
  },
});

const formerNetworks: Rule<z.output<typeof schema>> = (spec, check) => {
  if (spec.subnets.length === 0) return;
  if (spec.networks.length === 0) {
    check.warn("retiring-field", ["subnets"], `is called networks since 1.3; rename it (${CONVERT})`);
    checkNetworks(check, "subnets", spec.subnets);
  } else if (changed(spec.networks, spec.subnets)) {
    // The platform's own migration leaves an equal copy behind.
    check.error(["subnets"], "is ignored when networks is set; move its entries there");
  }
};

export const vmInstance = defineKind({
  kind: "VMInstance",
  plural: "vminstances",
  prefix: "vm-instance-",
  schema,
  takesNull: [
    ...["resources", "disks", "networks", "subnets", "gpus", "cpuModel", "sshKeys", "cloudInit"],
    ...["externalAllowICMP", "runStrategy"],
  ],
  nameLimits: [{ longest: 39, consequence: "the Job that applies edits cannot be created" }],
  rules: [
    ...machineRules,
    ({ disks }, check) => {
      if (disks.length === 0) check.error(["disks"], "is empty, so there is nothing to boot; list a VMDisk");
      refuseRepeatedNames(check, ["disks"], disks);
    },
    (spec, check) => checkNetworks(check, "networks", spec.networks),
    formerNetworks,
  ],
  risks: (before, after) => [
    ...machineRisks(before, after),
    ...missingFrom(namesOf(before.disks), namesOf(after.disks)).map((disk) => ({
      risk: "disrupts" as const,
      path: ["disks"],
      message: `${quote(disk)} is detached; the VMDisk and its data stay`,
    })),
  ],
  footprint: (spec) => [replicated(spec.runStrategy === "Halted" ? 0 : 1, machineSize(spec))],
  services: ({ release }) => ({ primary: { name: release, port: 22 } }),
  health: (_name, { runStrategy = "Always" }) => (runStrategy === "Always" ? MONITORED : IDLE),
});
