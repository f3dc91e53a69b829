import { TerraformElement } from "cdktf";
import type { Construct } from "constructs";
import type { Fields } from "../../core/basics/values";

/** Terraform JSON that is computed at synth, when the stack has all its objects. */
export class Blocks extends TerraformElement {
  constructor(
    scope: Construct,
    id: string,
    private readonly produce: () => Fields,
  ) {
    super(scope, id);
  }

  override toTerraform(): Fields {
    return this.produce();
  }
}
