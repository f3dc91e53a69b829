import { TerraformStack } from "cdktf";
import { inDependencyOrder } from "../../../../client/app/order";
import { stackNamed, synthesizeApp } from "../../../../client/app/synthesize";
import { TenantStack } from "../../../../constructs";
import { newApp, scratchDirectory } from "../../../support/synth";

test("a stack comes after all that it depends on, also through a stack of another library", async () => {
  const app = newApp();
  const [top, free, base] = ["top", "free", "base"].map(
    (name) => new TenantStack(app, name, { tenant: `tenant-${name}`, state: { bucket: "acme-state" } }),
  );
  const plain = new TerraformStack(app, "plain");
  top.addDependency(plain);
  plain.addDependency(base);
  app.synth();

  const copy = `cp -r "${app.outdir}/." "$CDKTF_OUTDIR"`;
  const stacks = await synthesizeApp({ app: copy, outdir: scratchDirectory(), context: {} });
  const ordered = (...named: TenantStack[]) =>
    inDependencyOrder(named.map(({ node }) => stackNamed(stacks, node.id))).map(({ description }) => description.name);
  expect(ordered(free, top, base)).toEqual(["free", "base", "top"]);
  expect(ordered(top, free)).toEqual(["top", "free"]);
});
