import fs from "node:fs";
import path from "node:path";
import { COMPILED } from "../../sandbox/environment";
import { POSTGRES } from "../../sandbox/packages";
import { startSandbox } from "../../sandbox/start";
import { installBundle, installTools } from "../../sandbox/tools";
import { SHARED_PLATFORM, UPSTREAM } from "./upstream";

/** Starts the sandbox that all tests of the `sandbox` project share. Jest calls this only when one of them is selected. */
export default async function setup() {
  if (!fs.existsSync(path.join(COMPILED, "host.js"))) throw new Error("the sandbox runs from dist/: run npm run build");
  await installTools(console.error);
  // The last major whose chart drops users. Installed here, so that no test downloads anything.
  await installBundle(POSTGRES.v15);
  const sandbox = startSandbox({ platform: SHARED_PLATFORM, upstream: UPSTREAM, tenants: [] });
  Object.assign(globalThis, { sharedSandbox: sandbox });
  process.env.TEST_SANDBOX_ACCESS = JSON.stringify(await sandbox.ready);
  void sandbox.ended.then((failure) => failure && console.error(failure.message));
}
