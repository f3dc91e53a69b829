import { createHash } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { Worker } from "node:worker_threads";
import { scratchDirectory } from "./synth";

// In a thread of its own, because synth blocks this one while helm downloads.
const SERVER = String.raw`
const { createHash } = require("node:crypto");
const fs = require("node:fs");
const { parentPort, workerData: { root, authorization } } = require("node:worker_threads");
const server = require("node:http").createServer((request, response) => {
  if (request.headers.authorization !== authorization) {
    return response.writeHead(401, { "WWW-Authenticate": 'Basic realm="charts"' }).end();
  }
  if (request.url === "/v2/") return response.end();
  const file = root + "/" + encodeURIComponent(request.url);
  if (!fs.existsSync(file)) return response.writeHead(404).end();
  const body = fs.readFileSync(file);
  response.writeHead(200, {
    "Content-Length": body.length,
    "Content-Type": request.url.includes("/manifests/") ? "application/vnd.oci.image.manifest.v1+json" : "text/plain",
    "Docker-Content-Digest": "sha256:" + createHash("sha256").update(body).digest("hex"),
  }).end(body);
});
server.listen(0, "127.0.0.1", () => parentPort.postMessage(server.address().port));
`;

export const digestOf = (bytes: Buffer) => `sha256:${createHash("sha256").update(bytes).digest("hex")}`;

/** A chart repository and an OCI registry on loopback, which both ask for the user `ci` with this password. */
export async function startChartServer(password: string) {
  const root = scratchDirectory();
  const authorization = `Basic ${btoa(`ci:${password}`)}`;
  const worker = new Worker(SERVER, { eval: true, workerData: { root, authorization } });
  const host = `127.0.0.1:${(await once(worker, "message"))[0]}`;
  const serve = (url: string, body: Buffer | string) =>
    fs.writeFileSync(path.join(root, encodeURIComponent(url)), body);
  const entries: Record<string, object[]> = {};

  /** Publishes an archive as version 1.0.0 in both, over whatever had that name. */
  function publish(name: string, file: string) {
    const archive = fs.readFileSync(file);
    const chart = { apiVersion: "v2", name, version: "1.0.0" };
    entries[name] = [{ ...chart, urls: [`${name}-1.0.0.tgz`] }];
    serve("/stable/index.yaml", JSON.stringify({ apiVersion: "v1", entries }));
    serve(`/stable/${name}-1.0.0.tgz`, archive);

    const blob = (type: string, bytes: Buffer) => {
      serve(`/v2/charts/${name}/blobs/${digestOf(bytes)}`, bytes);
      return { mediaType: `application/vnd.cncf.helm.${type}`, digest: digestOf(bytes), size: bytes.length };
    };
    const config = blob("config.v1+json", Buffer.from(JSON.stringify(chart)));
    const manifest = Buffer.from(
      JSON.stringify({ schemaVersion: 2, config, layers: [blob("chart.content.v1.tar+gzip", archive)] }),
    );
    for (const tag of ["1.0.0", digestOf(manifest)]) serve(`/v2/charts/${name}/manifests/${tag}`, manifest);
    return digestOf(archive);
  }
  return {
    host,
    repo: `http://${host}/stable`,
    registry: `oci://${host}/charts`,
    publish,
    stop: () => worker.terminate(),
  };
}
