import net from "node:net";
import { listen } from "../../sandbox/servers/server";

/** A loopback TCP proxy in front of one server, for provoking an outage that other tests do not see. */
export class OutageProxy {
  private readonly sockets = new Set<net.Socket>();
  private readonly server = net.createServer({ noDelay: true }, (client) => this.forward(client));
  private isDown = false;
  private trigger?: RegExp;
  url = "";

  private constructor(private readonly target: URL) {}

  static async start(target: string): Promise<OutageProxy> {
    const proxy = new OutageProxy(new URL(target));
    proxy.url = `${proxy.target.protocol}//127.0.0.1:${await listen(proxy.server.unref())}`;
    return proxy;
  }

  /** Resets every connection, now and until `up`. */
  down() {
    this.isDown = true;
    for (const socket of this.sockets) socket.destroy();
  }

  /** Goes down instead of passing on the first request that matches, such as /^PUT \S+\.tfstate[ ?]/. Not for TLS. */
  downAt(request: RegExp) {
    this.trigger = request;
  }

  up() {
    this.isDown = false;
    this.trigger = undefined;
  }

  close() {
    this.down();
    this.server.close();
  }

  private forward(client: net.Socket) {
    if (this.isDown) return void client.resetAndDestroy();
    const upstream = net.connect({ host: this.target.hostname, port: Number(this.target.port), noDelay: true });
    client.on("data", (chunk) => this.trigger?.test(chunk.toString("latin1")) && this.down());
    for (const [from, to] of [
      [client, upstream],
      [upstream, client],
    ]) {
      this.sockets.add(from.unref());
      from.on("error", () => to.destroy()).on("close", () => this.sockets.delete(from));
      from.pipe(to);
    }
  }
}
