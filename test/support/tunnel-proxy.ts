import http from "node:http";
import net from "node:net";
import { listen } from "../../sandbox/servers/server";

/** An HTTP proxy that tunnels each connection to the port that it asks for on loopback, whatever host it names. */
export async function startTunnelProxy() {
  /** The `host:port` of each tunnel so far. */
  const targets: string[] = [];
  const server = http.createServer().on("connect", ({ url = "" }, client: net.Socket) => {
    targets.push(url);
    const upstream = net.connect(Number(url.split(":").at(-1)), "127.0.0.1", () => {
      client.write("HTTP/1.1 200 OK\r\n\r\n");
      client.pipe(upstream).pipe(client);
    });
    client.unref().on("error", () => upstream.destroy());
    upstream.unref().on("error", () => client.destroy());
  });
  return { url: `http://127.0.0.1:${await listen(server.unref())}`, targets, stop: () => server.close() };
}
