import { z } from "zod";
import { INSTANCE_PROFILES } from "../sizing/instance-types";
import { defineKind } from "../kind";
import { parseQuantity } from "../../basics/quantity";
import { withFacts } from "../schema/facts";
import { flag, object, section, textLike } from "../schema/types";
import { replicated } from "../sizing/sizes";
import { storageClass } from "./common";
import { changed, lowered, risky } from "./common/edits";
import { machineFields, networks } from "./machines/fields";
import { checkNetworks, machineRisks, machineRules, machineSize } from "./machines/rules";

const diskSize = textLike(
  (size) => (parseQuantity(size) ?? 0) >= 1e6,
  'is not a usable size; write one such as "20Gi"',
);

const shape = object(machineFields, {
  /** Whether the machine runs. Platform `devspace` ignores `false`. */
  running: flag(true),
  /** The guest system that the virtual hardware is tuned for; empty for none. */
  instanceProfile: z.enum(INSTANCE_PROFILES).default("ubuntu"),
  /** The disk that the machine boots from. */
  systemDisk: section({
    /** The system to install. Fixed once the disk exists. */
    image: risky(
      z.enum(["ubuntu", "cirros", "alpine", "fedora", "talos"]),
      changed,
      "impossible",
      "the disk exists, and keeps the system that it has; declare a new machine",
    ).default("ubuntu"),
    /** Size of the disk. It can only grow. */
    storage: risky(diskSize, lowered, "impossible", "disks never shrink; keep the size").default("5Gi"),
    /** Storage class of the disk. Fixed once it exists. */
    storageClass: storageClass("replicated"),
  }),
  /** VPC subnets to attach, beside the default network. */
  subnets: networks,
});

const schema = withFacts(shape, {
  hints: {
    runStrategy: "that is a VMInstance's field; write running",
    networks: "that is a VMInstance's field; write subnets",
    disks: "this kind has only its systemDisk; use a VMInstance for more",
  },
});

export const virtualMachine = defineKind({
  kind: "VirtualMachine",
  plural: "virtualmachines",
  prefix: "virtual-machine-",
  platforms: ["devspace"],
  schema,
  nameLimits: [{ longest: 35, consequence: "the Job that applies edits cannot be created" }],
  rules: [
    ...machineRules,
    ({ subnets }, check) => checkNetworks(check, "subnets", subnets),
    ({ running }, check) => {
      if (running) return;
      check.error(["running"], 'false is ignored, and the machine runs; use a VMInstance with runStrategy: "Halted"');
    },
    ({ external, externalMethod }, check) => {
      if (!external || externalMethod !== "PortList") return;
      const remedy = "run a firewall in the guest, or use a VMInstance";
      check.warn(
        "unexpectedly-public",
        ["external"],
        `may publish every port, whatever externalPorts lists; ${remedy}`,
      );
    },
  ],
  data: "its system disk",
  risks: machineRisks,
  footprint: (spec) => [replicated(1, machineSize(spec), spec.systemDisk.storage)],
  services: ({ release }) => ({ primary: { name: release, port: 22 } }),
});
