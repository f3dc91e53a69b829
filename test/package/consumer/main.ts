import { App } from "cdktf";
import { TenantStack } from "cdktf-devspace";
import { Shop } from "./shop";

const app = new App();
new Shop(new TenantStack(app, "dev", { tenant: "tenant-shop", state: { bucket: "shop-state" } }), "shop");
app.synth();
