// The engine computes the checksum of every provider in each command, which is 140 MB of reading. In tests it therefore
// installs short scripts, each of which starts the real provider.
import fs from "node:fs";
import path from "node:path";
import { type SandboxAccess, terraformConfiguration } from "../../sandbox/environment";
import { shellQuote } from "../../sandbox/processes";
import { providerMirror } from "../../sandbox/tools";

/** Writes a mirror of such scripts, and returns the variable that makes the engine use it. */
export function providerLaunchers({ directory }: SandboxAccess) {
  const mirror = path.join(directory, "launchers");
  for (const file of fs.readdirSync(providerMirror(), { recursive: true, encoding: "utf8" })) {
    if (!path.basename(file).startsWith("terraform-provider-")) continue;
    fs.mkdirSync(path.join(mirror, path.dirname(file)), { recursive: true });
    const script = `#!/bin/sh\nexec ${shellQuote(path.join(providerMirror(), file))} "$@"\n`;
    fs.writeFileSync(path.join(mirror, file), script, { mode: 0o700 });
  }
  const configuration = path.join(mirror, "terraform.rc");
  fs.writeFileSync(configuration, terraformConfiguration(mirror));
  return { TF_CLI_CONFIG_FILE: configuration, TF_CLI_ARGS_providers_lock: shellQuote(`-fs-mirror=${mirror}`) };
}
