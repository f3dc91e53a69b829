// Generated from core/platform/kinds/ by scripts/fields.ts. Do not edit.

import type { IResolvable } from "cdktf";
import type { InstanceType } from "../../../core/platform/sizing/instance-types";
import type { InstanceProfile } from "../../../core/platform/sizing/instance-types";
import type { Secret } from "../../secret";

/** The fields of the spec of a VirtualMachine. */
export type VirtualMachineFields = {
  /** Gives the machine a public address. Switching it off loses that address. @default false */
  readonly external?: boolean | IResolvable;
  /** Whether the public address forwards only `externalPorts`, or everything. @default "PortList" */
  readonly externalMethod?: "PortList" | "WholeIP" | IResolvable;
  /** TCP ports to publish, with `external` and `PortList`. @default [22] */
  readonly externalPorts?: readonly (number | IResolvable)[] | IResolvable;
  /** CPUs and memory, by name. Set it to `""` to size the machine by `resources`. @default "u1.medium" */
  readonly instanceType?: (string & {}) | InstanceType | IResolvable;
  /** A size of your own. Needs all three keys, and `instanceType: ""`. @default {} */
  readonly resources?: VirtualMachineResources;
  /** GPUs to pass through. @default [] */
  readonly gpus?: readonly VirtualMachineGpu[] | IResolvable;
  /** Public SSH keys, installed at first boot. @default [] */
  readonly sshKeys?: readonly (string | IResolvable)[] | IResolvable;
  /** User data for cloud-init, run at first boot. The `view` role can read it. @default "" */
  readonly cloudInit?: Secret | string | IResolvable;
  /** Any text. Changing it makes cloud-init run again, as on a new machine. @default "" */
  readonly cloudInitSeed?: string | IResolvable;
  /** Whether the machine runs. Platform `devspace` ignores `false`. @default true */
  readonly running?: boolean | IResolvable;
  /** The guest system that the virtual hardware is tuned for; empty for none. @default "ubuntu" */
  readonly instanceProfile?: InstanceProfile | IResolvable;
  /** The disk that the machine boots from. @default {} */
  readonly systemDisk?: VirtualMachineSystemDisk;
  /** VPC subnets to attach, beside the default network. @default [] */
  readonly subnets?: readonly VirtualMachineSubnet[] | IResolvable;
};

/** A size of your own. Needs all three keys, and `instanceType: ""`. */
export type VirtualMachineResources = {
  /** Cores in each socket. @default not set */
  readonly cpu?: number | string | IResolvable;
  /** Number of sockets. The machine has `cpu` times this many vCPUs. @default not set */
  readonly sockets?: number | string | IResolvable;
  /** Memory, such as `"8Gi"`. @default not set */
  readonly memory?: number | string | IResolvable;
};

/** One entry of `gpus`. GPUs to pass through. */
export type VirtualMachineGpu = {
  /** The device's resource name, such as `nvidia.com/AD102GL_L40S`. */
  readonly name: string | IResolvable;
};

/** The disk that the machine boots from. */
export type VirtualMachineSystemDisk = {
  /** The system to install. Fixed once the disk exists. @default "ubuntu" */
  readonly image?: "alpine" | "cirros" | "fedora" | "talos" | "ubuntu" | IResolvable;
  /** Size of the disk. It can only grow. @default "5Gi" */
  readonly storage?: string | IResolvable;
  /** Storage class of the disk. Fixed once it exists. @default "replicated" */
  readonly storageClass?: string | IResolvable;
};

/** One entry of `subnets`. VPC subnets to attach, beside the default network. */
export type VirtualMachineSubnet = {
  /** ID of a VPC subnet, such as `subnet-1a2b3c4d`, or the name of a network that the cloud's operator added. @default not set */
  readonly name?: string | IResolvable;
};
