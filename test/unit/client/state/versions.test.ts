import { once } from "node:events";
import http from "node:http";
import type { AddressInfo } from "node:net";
import { stateClient } from "../../../../client/state/s3";
import { StateVersions } from "../../../../client/state/versions";

// A store pages only past a thousand versions, and takes a customer's key only over HTTPS, so this one is a mock.

const KEY = "prod.tfstate";
let answer: (url: URL, request: http.IncomingMessage) => [number, string];
const server = http.createServer((request, response) => {
  const [status, body] = answer(new URL(request.url!, "http://127.0.0.1"), request);
  response.writeHead(status).end(body);
});
let store: StateVersions;
let endpoint: string;

const stateWith = (changes: object = {}): any => ({
  ...{ bucket: "state", key: KEY, region: "us-east-1", endpoint, serverSideEncryption: true },
  ...changes,
});

/** What the store sees of one read, with these variables set. */
async function requestWith(variables: Record<string, string>, changes?: object) {
  const environment = jest.replaceProperty(process, "env", { ...process.env, ...variables });
  answer = ({ pathname }, { headers }) => [200, JSON.stringify({ pathname, ...headers })];
  let own: StateVersions | undefined;
  try {
    own = new StateVersions(stateWith(changes));
    return JSON.parse(await own.read({ id: "1", time: new Date() }));
  } finally {
    own?.close();
    environment.restore();
  }
}

beforeAll(async () => {
  await once(server.listen(0, "127.0.0.1"), "listening");
  Object.assign(process.env, { AWS_ACCESS_KEY_ID: "test", AWS_SECRET_ACCESS_KEY: "test" });
  delete process.env.AWS_PROFILE;
  endpoint = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  store = new StateVersions(stateWith());
});

afterAll(() => {
  store.close();
  server.close();
});

test("pages through the state's versions, and not through the lock file's", async () => {
  const ids = Array.from({ length: 25 }, (_, index) => index);
  const entries = [KEY, `${KEY}.tflock`].flatMap((key, at) => ids.map((id) => ({ key, id: String(at * 100 + id) })));
  let pages = 0;
  answer = ({ searchParams }) => {
    pages++;
    const start = entries.findIndex(({ id }) => id === searchParams.get("version-id-marker")) + 1;
    const page = entries.slice(start, start + 10);
    const versions = page.map(({ key, id }) => `<Version><Key>${key}</Key><VersionId>${id}</VersionId></Version>`);
    const next = `<NextKeyMarker>${page[9].key}</NextKeyMarker><NextVersionIdMarker>${page[9].id}</NextVersionIdMarker>`;
    return [200, `<ListVersionsResult><IsTruncated>true</IsTruncated>${next}${versions.join("")}</ListVersionsResult>`];
  };
  expect((await store.list()).map(({ id }) => Number(id))).toEqual(ids.toReversed());
  expect(pages).toBe(3);
});

test("sends the customer's key as Terraform does", async () => {
  const variables = { AWS_SSE_CUSTOMER_KEY: Buffer.alloc(32, 7).toString("base64") };
  const HEADER = "x-amz-server-side-encryption-customer-key";
  expect((await requestWith(variables))[HEADER]).toBe(variables.AWS_SSE_CUSTOMER_KEY);
  expect((await requestWith(variables, { serverSideEncryption: false }))[HEADER]).toBeUndefined();
  await expect(requestWith(variables, { kmsKeyId: "a" })).rejects.toThrow("together with state.encryption.kmsKeyId");
  await expect(requestWith({ AWS_SSE_CUSTOMER_KEY: "short" })).rejects.toThrow("is not 32 bytes in base64");
});

test("reads the environment as Terraform does", async () => {
  expect((await requestWith({ AWS_PROFILE: "other" })).authorization).toContain("Credential=test/");
  expect((await requestWith({ TF_WORKSPACE: "blue" })).pathname).toBe(`/state/env%3A/blue/${KEY}`);
  await expect(requestWith({ AWS_CA_BUNDLE: "/absent.pem" })).rejects.toThrow("AWS_CA_BUNDLE cannot be read");

  // No request is sent here, since a client that missed the variable would go to AWS.
  const environment = jest.replaceProperty(process, "env", { AWS_S3_ENDPOINT: endpoint });
  const client = stateClient(stateWith({ endpoint: undefined }));
  environment.restore();
  expect(await client.config.endpoint?.()).toMatchObject({ hostname: "127.0.0.1" });
  client.destroy();
});

test("notices that the state has been deleted, and not that its lock has", async () => {
  const marker = (key: string, day: number) =>
    `<DeleteMarker><Key>${key}</Key><IsLatest>true</IsLatest><LastModified>2026-01-0${day}T00:00:00Z</LastModified></DeleteMarker>`;
  answer = () => [200, `<ListVersionsResult>${marker(`${KEY}.tflock`, 1)}${marker(KEY, 2)}</ListVersionsResult>`];
  await store.list();
  expect(store.deletedAt).toEqual(new Date("2026-01-02"));
});

test("names the permission that is missing, and does without the one that is optional", async () => {
  answer = () => [403, "<Error><Code>AccessDenied</Code><Message>Access Denied</Message></Error>"];
  await expect(store.list()).rejects.toThrow("allow s3:ListBucketVersions");
  expect(await store.isVersioned([{ id: "null", time: new Date() }])).toBe(false);
  expect(await store.isVersioned([{ id: "1", time: new Date() }])).toBe(true);
});
