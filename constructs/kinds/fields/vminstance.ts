// Generated from core/platform/kinds/ by scripts/fields.ts. Do not edit.

import type { IResolvable } from "cdktf";
import type { InstanceType } from "../../../core/platform/sizing/instance-types";
import type { InstanceProfile } from "../../../core/platform/sizing/instance-types";
import type { Secret } from "../../secret";

/** The fields of the spec of a VMInstance. */
export type VMInstanceFields = {
  /** Gives the machine a public address. Switching it off loses that address. @default false */
  readonly external?: boolean | IResolvable;
  /** Whether the public address forwards only `externalPorts`, or everything. @default "PortList" */
  readonly externalMethod?: "PortList" | "WholeIP" | IResolvable;
  /** TCP ports to publish, with `external` and `PortList`. @default [22] */
  readonly externalPorts?: readonly (number | IResolvable)[] | IResolvable;
  /** CPUs and memory, by name. Set it to `""` to size the machine by `resources`. @default "u1.medium" */
  readonly instanceType?: (string & {}) | InstanceType | IResolvable;
  /** A size of your own. Needs all three keys, and `instanceType: ""`. @default {} */
  readonly resources?: VMInstanceResources;
  /** GPUs to pass through. @default [] */
  readonly gpus?: readonly VMInstanceGpu[] | IResolvable;
  /** Public SSH keys, installed at first boot. @default [] */
  readonly sshKeys?: readonly (string | IResolvable)[] | IResolvable;
  /** User data for cloud-init, run at first boot. The `view` role can read it. @default "" */
  readonly cloudInit?: Secret | string | IResolvable;
  /** Any text. Changing it makes cloud-init run again, as on a new machine. @default "" */
  readonly cloudInitSeed?: string | IResolvable;
  /** Answers pings on the public address when only `externalPorts` are published. @default true */
  readonly externalAllowICMP?: boolean | IResolvable;
  /** When the machine runs. `Halted` stops it. @default "Always" */
  readonly runStrategy?: "Always" | "Halted" | "Manual" | "Once" | "RerunOnFailure" | IResolvable;
  /** The guest system that the virtual hardware is tuned for; empty for none. @default "ubuntu" */
  readonly instanceProfile?: (string & {}) | InstanceProfile | IResolvable;
  /** The VMDisks to attach, in boot order. Removing a disk from this list, or deleting the machine, does not delete the disk. @default [] */
  readonly disks?: readonly VMInstanceDisk[] | IResolvable;
  /** VPC subnets to attach, beside the default network. @default [] */
  readonly networks?: readonly VMInstanceNetwork[] | IResolvable;
  /** The former name of `networks`, read only while that is empty. @default [] */
  readonly subnets?: readonly VMInstanceSubnet[] | IResolvable;
  /** The CPU model that the guest sees; the cloud's default when empty. @default "" */
  readonly cpuModel?: string | IResolvable;
};

/** A size of your own. Needs all three keys, and `instanceType: ""`. */
export type VMInstanceResources = {
  /** Cores in each socket. @default not set */
  readonly cpu?: number | string | IResolvable;
  /** Number of sockets. The machine has `cpu` times this many vCPUs. @default not set */
  readonly sockets?: number | string | IResolvable;
  /** Memory, such as `"8Gi"`. @default not set */
  readonly memory?: number | string | IResolvable;
};

/** One entry of `gpus`. GPUs to pass through. */
export type VMInstanceGpu = {
  /** The device's resource name, such as `nvidia.com/AD102GL_L40S`. */
  readonly name: string | IResolvable;
};

/** One entry of `disks`. The VMDisks to attach, in boot order. Removing a disk from this list, or deleting the machine, does not delete the disk. */
export type VMInstanceDisk = {
  /** Name of a VMDisk. */
  readonly name: string | IResolvable;
  /** `virtio`, `scsi`, `sata` or `usb`. The profile chooses when left out. @default not set */
  readonly bus?: string | IResolvable;
};

/** One entry of `networks`. VPC subnets to attach, beside the default network. */
export type VMInstanceNetwork = {
  /** ID of a VPC subnet, such as `subnet-1a2b3c4d`, or the name of a network that the cloud's operator added. @default not set */
  readonly name?: string | IResolvable;
};

/** One entry of `subnets`. The former name of `networks`, read only while that is empty. */
export type VMInstanceSubnet = {
  /** ID of a VPC subnet, such as `subnet-1a2b3c4d`, or the name of a network that the cloud's operator added. @default not set */
  readonly name?: string | IResolvable;
};
