import type { IResolvable } from "cdktf";
import type { Construct } from "constructs";
import { vmInstance } from "../../core/platform/kinds/vm-instance";
import type { Endpoint } from "../../core/platform/outputs/outputs";
import { mark } from "../../core/basics/mark";
import { checkArguments } from "../props";
import { Application, type Existing } from "../tenant/application";
import { type NoConstruct, References } from "./references";
import type { Networks } from "./subnet";
import type { VMDisk } from "./vm-disk";
import type { ObjectProps } from "../tenant/tenant-resource";
import type { VMInstanceFields } from "./fields/vminstance";

interface Attachment extends NoConstruct {
  /** The disk, or its name. */
  readonly name: VMDisk | Existing<VMDisk> | string | IResolvable;
  /** `virtio`, `scsi`, `sata` or `usb`. The profile chooses when left out. @default not set */
  readonly bus?: string | IResolvable;
}

export interface VMInstanceProps extends ObjectProps, Omit<VMInstanceFields, "disks" | "networks"> {
  /** The disks to attach, in boot order. Removing a disk here, or deleting the machine, does not delete the disk. */
  readonly disks: readonly (VMDisk | Existing<VMDisk> | Attachment)[] | IResolvable;
  /** VPC subnets to attach, beside the default network. @default [] */
  readonly networks?: Networks;
}

/** A virtual machine. It is deployed after the disks and subnets that it is given. */
export class VMInstance extends Application {
  static {
    mark(this, "VMInstance");
  }

  static readonly kind = "VMInstance";
  declare readonly kind: "VMInstance";

  constructor(scope: Construct, id: string, props: VMInstanceProps = { disks: [] }) {
    checkArguments("VMInstance", scope, id, props);
    const references = new References(scope, id);
    const disks = references.entries(props.disks, "VMDisk");
    const networks = references.entries(props.networks, "VirtualPrivateCloud");
    super(scope, id, vmInstance, references.props(props, { disks, networks }));
  }

  /** The machine's SSH port. Its other ports answer on the same host. */
  get endpoint(): Endpoint {
    return this.service("primary");
  }
}
