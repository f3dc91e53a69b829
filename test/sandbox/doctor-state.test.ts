import { EventEmitter, once } from "node:events";
import http from "node:http";
import { CreateBucketCommand, ListObjectVersionsCommand, PutObjectCommand } from "@aws-sdk/client-s3";
import type { Finding } from "../../cli/doctor/finding";
import { examineState } from "../../cli/doctor/state";
import { listen } from "../../sandbox/servers/server";
import { type Deployment, newDeployment } from "../support/deployment";
import { inEnvironment, stackOf } from "../support/in-process";

let deployment: Deployment;

beforeAll(async () => {
  deployment = (await newDeployment()).synth(() => {});
});

async function troubles(changes: object = {}, env: NodeJS.ProcessEnv = {}) {
  const stack = stackOf(deployment);
  const description = { ...stack.description, state: { ...stack.description.state, ...changes } };
  const findings: Finding[] = [];
  await inEnvironment({ ...deployment.tenant.env, ...env }, () =>
    examineState({ ...stack, description }, (finding) => findings.push(finding)),
  );
  return findings
    .filter(({ status }) => /failed|warning/.test(status))
    .map(({ check, status, message, remedy }) => `${status} ${check}: ${message}; ${remedy}`);
}

async function leftIn(Bucket: string) {
  const { Versions = [], DeleteMarkers = [] } = await deployment.tenant
    .s3()
    .send(new ListObjectVersionsCommand({ Bucket }));
  return [...Versions, ...DeleteMarkers].map(({ Key }) => Key);
}

test("a sound store passes, and keeps no version of the probe", async () => {
  expect(await troubles()).toEqual([]);
  expect(await leftIn(deployment.tenant.bucket)).toEqual([]);
});

test.each([
  [{ bucket: "absent" }, {}, /^failed state-write: the state bucket absent .+ does not exist; create it/],
  [{}, { AWS_SECRET_ACCESS_KEY: "wrong" }, /^failed state-write: .+ refuses the credentials/],
  [{ kmsKeyId: "absent" }, {}, /^failed state-encryption: the store refuses to encrypt .+kmsKeyId/],
  [{ locking: "none" }, {}, /^warning state-lock: the state is not locked/],
])("names the fault of %j with %j", async (changes, env, expected) => {
  expect(await troubles(changes, env)).toEqual([expect.stringMatching(expected)]);
  expect(await leftIn(deployment.tenant.bucket)).toEqual([]);
});

test("names a bucket without versions, and a lock that was left behind", async () => {
  const Bucket = `${deployment.tenant.bucket}-plain`;
  const Key = `${stackOf(deployment).description.state.key}.tflock`;
  await deployment.tenant.s3().send(new CreateBucketCommand({ Bucket }));
  await deployment.tenant.s3().send(new PutObjectCommand({ Bucket, Key, Body: "{}" }));
  expect(await troubles({ bucket: Bucket })).toEqual([
    expect.stringMatching(/^warning state-versioning: the bucket keeps no versions/),
    expect.stringMatching(/^warning state-lock: the state has been locked since .+cdktf-devspace unlock/),
  ]);
  expect(await leftIn(Bucket)).toEqual([Key]);
});

test("names a store that ignores encryption and conditions, and one that cannot delete", async () => {
  // MinIO honours both, so this is the least that answers as S3 does.
  const objects = new Map<string, Buffer>();
  const server = http.createServer(async (request, response) => {
    const key = request.url!.split("?")[0];
    const refuse = (status: number, code: string) =>
      response.writeHead(status).end(`<Error><Code>${code}</Code></Error>`);
    if (request.method === "DELETE") return refuse(403, "AccessDenied");
    if (request.method === "GET") return objects.has(key) ? response.end(objects.get(key)) : refuse(404, "NoSuchKey");
    objects.set(key, Buffer.concat(await request.toArray()));
    return response.writeHead(200, { "x-amz-version-id": "1" }).end();
  });
  const endpoint = `http://127.0.0.1:${await listen(server.unref())}`;
  expect(await troubles({ endpoint })).toEqual([
    expect.stringMatching(/^failed state-encryption: the store ignores the request to encrypt/),
    expect.stringMatching(/^failed state-lock: the store lets a second deploy take a lock that is held/),
    expect.stringMatching(/^failed state-cleanup: the probe \S+ cannot be deleted .+s3:DeleteObject/),
  ]);
  server.close();
});

test.each([
  ["takes a delete marker for an object", /refuses a lock that was released/],
  ["checks and writes in two steps", /gives the lock to two deploys that ask at once/],
])("names a store that %s", async (flaw, expected) => {
  let contents: Buffer | undefined;
  let wasDeleted = false;
  let locksGiven = 0;
  const rivals = new EventEmitter();
  const server = http.createServer(async (request, response) => {
    if (request.method === "GET") {
      if (request.url!.includes(".doctor-")) return response.end(contents);
      return response.writeHead(404).end("<Error><Code>NoSuchKey</Code></Error>");
    }
    if (request.method === "DELETE") {
      [contents, wasDeleted] = [undefined, true];
      return response.writeHead(204).end();
    }
    if (request.headers["if-none-match"]) {
      if (contents || (wasDeleted && flaw.includes("marker"))) return response.writeHead(412).end();
      // The first of two writers is slow, and stores nothing until the second has passed the check too.
      if (++locksGiven === 2) await once(rivals, "checked");
      else rivals.emit("checked");
    }
    contents = Buffer.concat(await request.toArray());
    return response.writeHead(200, { "x-amz-version-id": "1", "x-amz-server-side-encryption": "AES256" }).end();
  });
  const endpoint = `http://127.0.0.1:${await listen(server.unref())}`;
  expect(await troubles({ endpoint })).toEqual([expect.stringMatching(expected)]);
  server.close();
});
