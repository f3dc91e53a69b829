import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { TerraformStack } from "cdktf";
import { inDependencyOrder } from "../../../../client/app/order";
import { stackNamed, synthesizeApp } from "../../../../client/app/synthesize";
import { TenantStack } from "../../../../constructs";
import { newApp } from "../../../support/synth";

test("a stack comes after all that it depends on, also through a stack of another library", async () => {
  const app = newApp();
  const [top, free, base] = ["top", "free", "base"].map(
    (name) => new TenantStack(app, name, { tenant: `tenant-${name}`, state: { bucket: "acme-state" } }),
  );
  const plain = new TerraformStack(app, "plain");
  top.addDependency(plain);
  plain.addDependency(base);
  app.synth();

  const outdir = fs.mkdtempSync(path.join(os.tmpdir(), "order-"));
  const stacks = await synthesizeApp({ app: `cp -r "${app.outdir}/." "${outdir}"`, outdir, context: {} });
  fs.rmSync(outdir, { recursive: true });
  const ordered = (...named: TenantStack[]) =>
    inDependencyOrder(named.map(({ node }) => stackNamed(stacks, node.id))).map(({ description }) => description.name);
  expect(ordered(free, top, base)).toEqual(["free", "base", "top"]);
  expect(ordered(top, free)).toEqual(["top", "free"]);
});
