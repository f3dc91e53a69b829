import type { IResolvable } from "cdktf";
import type { Construct } from "constructs";
import { vmInstance } from "../../platform/kinds/vm-instance";
import type { Endpoint } from "../../platform/outputs";
import { checkArguments } from "../props";
import { Application, type PropsOf } from "../tenant/application";
import { type NoConstruct, References } from "./references";
import type { Networks } from "./virtual-private-cloud";
import type { VMDisk } from "./vm-disk";

interface Attachment extends NoConstruct {
  /** The disk, or its name. */
  readonly name: VMDisk | string | IResolvable;
  /** `virtio`, `scsi`, `sata` or `usb`. The profile chooses when left out. */
  readonly bus?: string | IResolvable;
}

export interface VMInstanceProps extends Omit<PropsOf<typeof vmInstance>, "disks" | "networks"> {
  /** The disks to attach, in boot order. A disk outlives its removal from here, and the machine. */
  readonly disks: readonly (VMDisk | Attachment)[] | IResolvable;
  /** VPC subnets to attach, beside the default network. */
  readonly networks?: Networks;
}

/** A virtual machine. It is deployed after the disks and subnets that it is given. */
export class VMInstance extends Application {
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
