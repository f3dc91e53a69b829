import type { AgentOptions } from "node:https";
import { HttpsProxyAgent } from "https-proxy-agent";

type Connect = HttpsProxyAgent<string>["connect"];

/** An agent that reaches the API through a proxy. The library would use the API's TLS settings for the proxy instead. */
export function tunnellingAgent(
  proxy: string,
  { keepAlive, maxSockets, ...tls }: AgentOptions,
): HttpsProxyAgent<string> {
  return new (class extends HttpsProxyAgent<string> {
    override connect(...[request, options]: Parameters<Connect>): ReturnType<Connect> {
      return super.connect(request, { ...options, ...tls });
    }
  })(proxy, { keepAlive, maxSockets });
}
