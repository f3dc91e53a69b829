import { once } from "node:events";
import net from "node:net";

export const LOOPBACK = "127.0.0.1";

/** Listens on loopback, on a port of the system's choice, and returns that port. */
export async function listenOnLoopback(server: net.Server): Promise<number> {
  await once(server.listen(0, LOOPBACK), "listening");
  return (server.address() as net.AddressInfo).port;
}

/** Loopback ports that were free a moment ago, for another program to listen on. */
export async function findFreePorts(count: number): Promise<number[]> {
  const probes = Array.from({ length: count }, () => net.createServer());
  const ports = await Promise.all(probes.map(listenOnLoopback));
  await Promise.all(probes.map((probe) => once(probe.close(), "close")));
  return ports;
}
