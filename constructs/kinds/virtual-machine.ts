import type { Construct } from "constructs";
import { withoutRepeats } from "../../core/platform/check/spec";
import { isKindServed } from "../../core/platform/catalogue";
import {
  checkBeforeSplit,
  DISK,
  INSTANCE,
  type Part,
  partOf,
  splitOverride,
  writtenPath,
} from "../../core/platform/kinds/machines/split";
import { virtualMachine } from "../../core/platform/kinds/virtual-machine";
import { vmInstance } from "../../core/platform/kinds/vm-instance";
import type { Endpoint } from "../../core/platform/outputs/outputs";
import type { Platform } from "../../core/platform/releases";
import type { Fields, Path } from "../../core/basics/values";
import { mark } from "../../core/basics/mark";
import type { Review } from "../objects/definition";
import { parseOverridePath } from "../objects/override-path";
import { checkArguments } from "../props";
import { DevSpaceStack } from "../stack/stack";
import { Application } from "../tenant/application";
import { References } from "./references";
import type { Networks } from "./subnet";
import { VMDisk } from "./vm-disk";
import type { ObjectProps } from "../tenant/tenant-resource";
import type { VirtualMachineFields } from "./fields/virtualmachine";

export interface VirtualMachineProps extends ObjectProps, Omit<VirtualMachineFields, "subnets"> {
  /** VPC subnets to attach, beside the default network. @default [] */
  readonly subnets?: Networks;
}

/**
 * A virtual machine with its own system disk, which is protected. Cozystack dropped this kind in 1.0, so on every
 * platform but `devspace` the construct is a VMInstance with a VMDisk of the same name inside it.
 */
export class VirtualMachine extends Application {
  static {
    mark(this, "VirtualMachine");
  }

  static readonly kind = "VirtualMachine";

  /** @internal */
  static override kindOn(platform: Platform): string {
    return (isKindServed(virtualMachine, platform) ? virtualMachine : vmInstance).kind;
  }

  /** The system disk, on the platforms where it is a separate object. */
  readonly disk?: VMDisk;

  constructor(scope: Construct, id: string, props: VirtualMachineProps = {}) {
    checkArguments("VirtualMachine", scope, id, props);
    const isOneObject = isKindServed(virtualMachine, DevSpaceStack.around(scope).platform);
    const references = new References(scope, id);
    const written = references.props(props, { subnets: references.entries(props.subnets, "VirtualPrivateCloud") });
    super(scope, id, isOneObject ? virtualMachine : vmInstance, written);
    if (!isOneObject) this.disk = new SystemDisk(this, "SystemDisk", { ...written, name: this.name });
  }

  /** The machine's SSH port. Its other ports answer on the same host. */
  get endpoint(): Endpoint {
    return this.service("primary");
  }

  /** Takes the paths of this construct's props on every platform, and a VMInstance's where it makes one. */
  override override(path: string | Path, value: unknown): void {
    const keys = parseOverridePath(this, path);
    for (const edit of this.disk ? splitOverride(keys, value) : [{ part: INSTANCE, path: keys, value }]) {
      if (edit.part === DISK) this.disk?.override(edit.path, edit.value);
      else super.override(edit.path, edit.value);
    }
  }

  protected override review(written: Fields): Review {
    if (!this.disk) return super.review(written);
    return reviewPart(INSTANCE, written, this.stack.platform, (manifest) => super.review(manifest));
  }

  protected override prerequisites(): string[] {
    return [...super.prerequisites(), ...(this.disk ? [this.stack.readyAddress(this.disk)] : [])];
  }
}

/** A machine's system disk. It receives all the machine's props, and sends those that belong to the disk. */
class SystemDisk extends VMDisk {
  protected override review(written: Fields): Review {
    const { manifest, problems } = reviewPart(DISK, written, this.stack.platform, (part) => super.review(part));
    // The instance has the same metadata, and reports its errors.
    return {
      manifest,
      problems: problems.filter(({ path, severity }) => path[0] === "spec" || severity === "warning"),
    };
  }
}

function reviewPart(part: Part, written: Fields, platform: Platform, review: (manifest: Fields) => Review): Review {
  const { manifest, problems } = review(partOf(part, written));
  const asWritten = problems.map((problem) => ({ ...problem, path: writtenPath(part, problem.path) }));
  return { manifest, problems: withoutRepeats([...checkBeforeSplit(part, written, platform), ...asWritten]) };
}
