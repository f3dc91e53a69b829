import { once } from "node:events";
import http from "node:http";
import type { AddressInfo } from "node:net";
import { StateVersions } from "../../../cli/state/versions";

// A store pages only past a thousand versions, and takes a customer's key only over HTTPS, so this one is a mock.

const KEY = "prod.tfstate";
let answer: (url: URL, request: http.IncomingMessage) => [number, string];
const server = http.createServer((request, response) => {
  const [status, body] = answer(new URL(request.url!, "http://127.0.0.1"), request);
  response.writeHead(status).end(body);
});
let store: StateVersions;

beforeAll(async () => {
  await once(server.listen(0, "127.0.0.1"), "listening");
  Object.assign(process.env, { AWS_ACCESS_KEY_ID: "test", AWS_SECRET_ACCESS_KEY: "test" });
  delete process.env.AWS_PROFILE;
  const endpoint = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  store = new StateVersions({ bucket: "state", key: KEY, region: "us-east-1", endpoint } as any);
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
  process.env.AWS_SSE_CUSTOMER_KEY = Buffer.alloc(32, 7).toString("base64");
  answer = (_url, { headers }) => [200, String(headers["x-amz-server-side-encryption-customer-key"])];
  expect(await store.read({ id: "1", time: new Date() })).toBe(process.env.AWS_SSE_CUSTOMER_KEY);
});

test("names the permission that is missing, and does without the one that is optional", async () => {
  answer = () => [403, "<Error><Code>AccessDenied</Code><Message>Access Denied</Message></Error>"];
  await expect(store.list()).rejects.toThrow("allow s3:ListBucketVersions");
  expect(await store.isVersioned([{ id: "null", time: new Date() }])).toBe(false);
  expect(await store.isVersioned([{ id: "1", time: new Date() }])).toBe(true);
});
