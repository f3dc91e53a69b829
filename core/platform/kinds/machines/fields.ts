import { z } from "zod";
import type { InstanceType } from "../../sizing/instance-types";
import { withFacts } from "../../schema/facts";
import { bytes, flag, integer, list, object, section, type Suggested, text, type Shared } from "../../schema/types";
import { wholeCount } from "../../schema/types";
import { textBlock } from "../common/block";
import { changed, risky } from "../common/edits";
import { NO_SPACE, NOT_EMPTY, PLAIN_YAML, UNQUOTED_NAME } from "../common/text";

// The fields that virtual machines share, some of them with Kubernetes nodes.

export const instanceType: Suggested<InstanceType> = text(...UNQUOTED_NAME);

const gpuFields = {
  /** The device's resource name, such as `nvidia.com/AD102GL_L40S`. */
  name: text(NOT_EMPTY, NO_SPACE, ...PLAIN_YAML),
};

export type GpuFields = Shared<typeof gpuFields>;

export const gpus = list(object<[GpuFields]>(gpuFields));

const networkFields = {
  /** ID of a VPC subnet, such as `subnet-1a2b3c4d`, or the name of a network that the cloud's operator added. */
  name: text(...UNQUOTED_NAME).optional(),
};

export type NetworkFields = Shared<typeof networkFields>;

export const networks = list(object<[NetworkFields]>(networkFields));

export const SIZE_HINTS = {
  limits: "write cpu and memory directly under resources",
  requests: "write cpu and memory directly under resources",
};

const machine = {
  /** Gives the machine a public address. Switching it off loses that address. */
  external: withFacts(flag(false), {
    onEdit: (_before, after) =>
      after
        ? { risk: "exposes", message: "gets a public address" }
        : { risk: "disrupts", message: "the public address is given up, and will not come back" },
  }),
  /** Whether the public address forwards only `externalPorts`, or everything. */
  externalMethod: z.enum(["PortList", "WholeIP"]).default("PortList"),
  /** TCP ports to publish, with `external` and `PortList`. */
  externalPorts: z.array(integer(1, 65535)).default([22]),
  /** CPUs and memory, by name. Set it to `""` to size the machine by `resources`. */
  instanceType: risky(instanceType, changed, "disrupts", "is hot-plugged, or waits for a restart").default("u1.medium"),
  /** A size of your own. Needs all three keys, and `instanceType: ""`. */
  resources: withFacts(
    section({
      /** Cores in each socket. */
      cpu: wholeCount().optional(),
      /** Number of sockets. The machine has `cpu` times this many vCPUs. */
      sockets: wholeCount().optional(),
      /** Memory, such as `"8Gi"`. */
      memory: bytes().optional(),
    }),
    { hints: SIZE_HINTS },
  ),
  /** GPUs to pass through. */
  gpus,
  /** Public SSH keys, installed at first boot. */
  sshKeys: list(text()),
  /** User data for cloud-init, run at first boot. The `view` role can read it. */
  cloudInit: textBlock.default(""),
  /** Any text. Changing it makes cloud-init run again, as on a new machine. */
  cloudInitSeed: risky(text(), changed, "disrupts", "cloud-init runs again at the next boot").default(""),
};

export type MachineFields = Shared<typeof machine>;
export const machineFields: MachineFields = machine;

export type MachineSpec = z.output<z.ZodObject<MachineFields>> & { readonly instanceProfile: string };
