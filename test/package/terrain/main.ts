import { Postgres, Redis, Secret, TenantStack } from "cdktf-devspace";
import { App, Fn, Lazy, Op, TerraformOutput, TerraformVariable, Token } from "cdktn";

const app = new App();
const dev = new TenantStack(app, "dev", { tenant: "tenant-shop", state: { bucket: "shop-state" } });
const team = new TerraformVariable(dev, "team", { type: "string", default: "Shop" });

const db = new Postgres(dev, "db", {
  version: "v17",
  labels: { team: Fn.lower(team.stringValue), tier: Fn.join("-", ["data", Fn.substr(team.stringValue, 0, 1)]) },
  users: { shop: { password: Secret.fromToken(Fn.sha1(Secret.variable("shop_password").toString())) } },
});
new Redis(dev, "cache", {
  version: "v8",
  replicas: Token.asNumber(Op.add(Fn.max([1, 2]), 1)),
  size: Lazy.stringValue({ produce: () => "2Gi" }),
});
new TerraformOutput(dev, "database", { value: Fn.upper(db.name) });
app.synth();
