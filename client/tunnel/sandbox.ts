import { once } from "node:events";
import { readFileSync } from "node:fs";
import http from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { UserError } from "../../core/basics/user-error";
import { SANDBOX_SETTINGS_FILE, type SandboxSettings } from "../../core/contract/sandbox-settings";
import type { Endpoint } from "../../core/platform/outputs/outputs";
import { LOOPBACK } from "./loopback";

/** Where a Service's server listens in the sandbox of this directory. The first call starts that server. */
export async function resolveInSandbox(directory: string, key: string, { host, port }: Endpoint): Promise<Endpoint> {
  const { services } = JSON.parse(readFileSync(join(directory, SANDBOX_SETTINGS_FILE), "utf8")) as SandboxSettings;
  const request = http.get(`${services}/${host}:${port}`, { agent: false });
  const [response] = (await once(request, "response")) as [http.IncomingMessage];
  const answer = await text(response);
  if (response.statusCode === 200) return { host: LOOPBACK, port: Number(answer) };
  throw new UserError(`the sandbox cannot start ${key}: ${answer}`, "local-development.md#real-services");
}
