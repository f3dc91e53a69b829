import http from "node:http";
import { messageOf } from "../../core/basics/user-error";
import { listOf } from "../../core/basics/wording";
import { listen, LOOPBACK } from "../servers/server";
import { REAL_KINDS, type Services } from "./services";

/**
 * Stands in for the cluster's DNS, and returns its URL. It answers `GET /HOST:PORT` with the loopback port of that
 * Service's server, or with the reason why there is none.
 */
export async function startResolver(services: Services): Promise<string> {
  const server = http.createServer((request, response) => {
    services.open(request.url?.slice(1) ?? "").then(
      (port) => {
        if (port !== undefined) response.end(String(port));
        else response.writeHead(404).end(`only a deployed ${listOf(REAL_KINDS, "or")} has a server there`);
      },
      (error: unknown) => response.writeHead(502).end(messageOf(error)),
    );
  });
  return `http://${LOOPBACK}:${await listen(server)}`;
}
