import type { Construct } from "constructs";
import { vmDisk } from "../../platform/kinds/vm-disk";
import { isFields } from "../../platform/values";
import { checkArguments } from "../props";
import { Application, type PropsOf } from "../tenant/application";
import { type NoConstruct, References } from "./references";

type Declared = PropsOf<typeof vmDisk>;
type Source = NonNullable<Declared["source"]>;

export interface VMDiskProps extends Omit<Declared, "source"> {
  /** What the disk starts with: one of these, or none for a blank disk. Fixed once it exists. */
  readonly source?: Omit<Source, "disk"> & {
    /** Clones another disk of the tenant. */
    readonly disk?: VMDisk | (Source["disk"] & NoConstruct);
  };
}

/** A disk for virtual machines. It outlives the machines that use it, and is protected. */
export class VMDisk extends Application {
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
