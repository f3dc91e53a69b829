import { API_VERSION } from "../../../core/platform/devspace";
import { atLeast } from "../../../core/platform/releases";
import type { Application } from "./conversion";
import { parseBody, PATCH_TYPES, patched } from "./patch";
import { type Answer, type ApiRequest, isWatch, methodNotAllowed } from "./request";
import { type Store, WriteConflict } from "./store";
import { tableOf, wantsTable } from "./table";
import { checkNewName, decode } from "./validation";
import { watch } from "./watch";

/** An update is retried because it can conflict with the controller's write of the status. */
const UPDATE_ATTEMPTS = 5;

/** Serves a request for a tenant kind. There is no collection delete, and no subresource. */
export async function serveApplications(store: Store, request: ApiRequest): Promise<Answer> {
  const { method, namespace, name } = request;
  if (method === "GET") return read(store, request);
  if (namespace === undefined) throw methodNotAllowed();
  if (name === undefined) {
    if (method === "POST") return create(store, request);
    throw methodNotAllowed();
  }
  if (method === "DELETE") return remove(store, name);
  if (method === "PUT") return update(store, name, request, () => parseBody(request));
  if (method !== "PATCH") throw methodNotAllowed();
  if (request.headers["content-type"] === PATCH_TYPES.apply && !(await store.find(name))) return create(store, request);
  return update(store, name, request, (current) => patched(current, request));
}

async function read(store: Store, request: ApiRequest): Promise<Answer> {
  const present = (object: Application): object =>
    wantsTable(request) ? tableOf([object], { resourceVersion: object.metadata.resourceVersion }) : object;
  if (request.name !== undefined) return { body: present(await store.get(request.name)) };
  if (isWatch(request)) return { events: await watch(store, request, present) };
  const { metadata, items } = await store.list(request.query);
  if (wantsTable(request)) return { body: tableOf(items, metadata) };
  return { body: { apiVersion: API_VERSION, kind: `${store.kind.kind}List`, metadata, items } };
}

async function create(store: Store, request: ApiRequest): Promise<Answer> {
  const object = decode(store.kind, parseBody(request), request);
  checkNewName(store.kind, request.namespace ?? "", object.metadata.name);
  return { code: 201, body: await store.create(object) };
}

/** Updates an object. `change` receives the object with its defaults filled in, so a patch also stores the defaults. */
async function update(
  store: Store,
  name: string,
  request: ApiRequest,
  change: (current: Application) => unknown,
): Promise<Answer> {
  for (let attempt = 1; ; attempt++) {
    const current = await store.get(name);
    const { resourceVersion: latest } = current.metadata;
    const object = decode(store.kind, await change(current), request);
    // From 1.5, the server ignores the request's resourceVersion and overwrites a newer object.
    const resourceVersion = atLeast(store.platform, "1.5") ? latest : (object.metadata.resourceVersion ?? latest);
    try {
      return { body: await store.update({ ...object, metadata: { ...object.metadata, resourceVersion } }) };
    } catch (error) {
      if (!(error instanceof WriteConflict) || attempt === UPDATE_ATTEMPTS) throw error;
    }
  }
}

async function remove(store: Store, name: string): Promise<Answer> {
  await store.get(name);
  await store.remove(name);
  const details = { name, kind: store.kind.kind };
  return { body: { kind: "Status", apiVersion: "v1", metadata: {}, status: "Success", details, code: 200 } };
}
