import type { Construct } from "constructs";
import { vmDisk } from "../../core/platform/kinds/vm-disk";
import { isFields } from "../../core/basics/values";
import { mark } from "../../core/basics/mark";
import { checkArguments } from "../props";
import { Application, type Existing } from "../tenant/application";
import { type NoConstruct, References } from "./references";
import type { ObjectProps } from "../tenant/tenant-resource";
import type { VMDiskFields, VMDiskSource } from "./fields/vmdisk";

export interface VMDiskProps extends ObjectProps, Omit<VMDiskFields, "source"> {
  /** What the disk starts with: one of these, or none for a blank disk. Fixed once it exists. @default {} */
  readonly source?: Omit<VMDiskSource, "disk"> & {
    /** Clones another disk of the tenant. @default not set */
    readonly disk?: VMDisk | Existing<VMDisk> | (VMDiskSource["disk"] & NoConstruct);
  };
}

/** A disk for virtual machines. It outlives the machines that use it, and is protected. */
export class VMDisk extends Application {
  static {
    mark(this, "VMDisk");
  }

  static readonly kind = "VMDisk";
  declare readonly kind: "VMDisk";

  constructor(scope: Construct, id: string, props: VMDiskProps = {}) {
    checkArguments("VMDisk", scope, id, props);
    const references = new References(scope, id);
    const { source } = props;
    const cloning =
      isFields(source) && source.disk ? { source: { ...source, disk: references.entry(source.disk, "VMDisk") } } : {};
    super(scope, id, vmDisk, references.props(props, cloning));
  }
}
