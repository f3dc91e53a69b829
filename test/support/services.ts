import { resolveInSandbox } from "../../client/tunnel/sandbox";
import { findKind } from "../../core/platform/catalogue";
import { endpointOf, instanceOf } from "../../core/platform/outputs/outputs";
import { eventually, succeed, type Tenant } from "./sandbox";

/** The loopback port of an object's real server, which this starts. */
export async function portOf(tenant: Tenant, kindName: string, name: string) {
  const kind = findKind(kindName)!;
  const service = endpointOf(kind.services!(instanceOf(kind, name, {}, "devspace")).primary, tenant.name);
  return (await resolveInSandbox(tenant.directory, `${kindName}/${name}`, service)).port;
}

export interface SqlLogin {
  user: string;
  database: string;
  /** The one in the Secret by default. */
  password?: string;
}

/** Runs SQL on a Postgres without `connect`, so also as a user that the spec no longer has. */
export async function psql(tenant: Tenant, name: string, { user, database, password }: SqlLogin, sql: string) {
  const env = {
    ...{ PGHOST: "127.0.0.1", PGPORT: String(await portOf(tenant, "Postgres", name)) },
    ...{ PGUSER: user, PGDATABASE: database },
    PGPASSWORD: password ?? (await tenant.secret(`postgres-${name}-credentials`))?.[user],
  };
  return tenant.run("psql", ["-XqtAw", "--set=ON_ERROR_STOP=1"], { env, input: sql });
}

/** The `Ready` condition of an object's newest spec, once Flux has finished with that. */
export function settled(tenant: Tenant, kind: string, name: string) {
  return eventually(async () => {
    const { metadata, status } = await tenant.stored(kind, name);
    const ready = status?.conditions?.find(({ type }: any) => type === "Ready");
    return status?.observedGeneration === metadata.generation && ready.status !== "Unknown" && ready;
  });
}

/** Applies a spec with kubectl, past our checks, and resolves to the `Ready` condition that it leads to. */
export async function applyAndSettle(tenant: Tenant, kind: string, name: string, spec: object) {
  await succeed(tenant.apply(kind, name, spec));
  return settled(tenant, kind, name);
}
