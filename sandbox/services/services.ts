import fs from "node:fs";
import path from "node:path";
import type { Fields } from "../../core/basics/values";
import { findKind } from "../../core/platform/catalogue";
import type { Instance } from "../../core/platform/kind";
import { endpointOf } from "../../core/platform/outputs/outputs";
import type { Owner } from "../cloud/owner";
import { PostgresService } from "./postgres/service";
import { RedisService } from "./redis";
import type { Credentials, Service, ServiceHome } from "./service";

/** The kinds that have a real server. Each gets the spec of its own kind. */
const SERVICES: Readonly<Partial<Record<string, new (home: ServiceHome) => Service<never>>>> = {
  Postgres: PostgresService,
  Redis: RedisService,
};

export const REAL_KINDS = Object.keys(SERVICES);

/** An object that has a real server, once somebody has used it. */
interface Entry {
  readonly owner: Owner;
  /** `HOST:PORT` of its primary Service. */
  readonly address: string;
  readonly create: (home: ServiceHome) => Service<Fields>;
  wanted: readonly [spec: Fields, credentials: Credentials];
  running?: { readonly service: Service<Fields>; readonly port: number; readonly directory: string };
  /** The end of the last step, which the next one waits for. */
  turn: Promise<unknown>;
}

/** The real servers of all tenants. Until it is first used, a server is only an entry of a map. */
export class Services {
  private readonly entries = new Map<string, Entry>();

  /** Each server gets a directory inside `home.directory`. */
  constructor(private readonly home: ServiceHome) {}

  /** Records an object's spec, and applies it if the object's server runs. `secrets` are its Secrets, by name. */
  async apply(owner: Owner, instance: Instance<Fields>, secrets: ReadonlyMap<string, Credentials>): Promise<void> {
    const [kind, Real] = [findKind(owner.kind), SERVICES[owner.kind]];
    const primary = Real && kind?.services?.(instance).primary;
    if (!primary) return;
    const { host, port } = endpointOf(primary, owner.namespace);
    const wanted = [instance.spec, secrets.get(kind.secrets?.(instance).credentials?.name ?? "") ?? {}] as const;
    const entry = this.entries.get(keyOf(owner)) ?? {
      ...{ owner, address: `${host}:${port}`, wanted, turn: Promise.resolve() },
      create: (home) => new Real(home),
    };
    this.entries.set(keyOf(owner), entry);
    await inTurn(entry, async () => {
      entry.wanted = wanted;
      await entry.running?.service.update(...wanted);
    });
  }

  /** Stops an object's server, and deletes its data. */
  async remove(owner: Owner): Promise<void> {
    const entry = this.entries.get(keyOf(owner));
    this.entries.delete(keyOf(owner));
    if (entry) await inTurn(entry, async () => entry.running && discard(entry.running));
  }

  /** The loopback port of the server behind a Service's `HOST:PORT`, which is started if need be. */
  async open(address: string): Promise<number | undefined> {
    const entry = [...this.entries.values()].find((candidate) => candidate.address === address);
    return entry && inTurn(entry, async () => (entry.running ??= await this.start(entry)).port);
  }

  /** The ports of a tenant's servers that run. */
  ports(namespace: string): number[] {
    const own = [...this.entries.values()].filter(({ owner }) => owner.namespace === namespace);
    return own.flatMap(({ running }) => running?.port ?? []);
  }

  private async start({ owner, create, wanted }: Entry): Promise<NonNullable<Entry["running"]>> {
    const directory = fs.mkdtempSync(path.join(this.home.directory, `${owner.kind.toLowerCase()}-`));
    const service = create({ ...this.home, directory });
    try {
      return { service, directory, port: await service.start(...wanted) };
    } catch (error) {
      await discard({ service, directory });
      throw error;
    }
  }
}

function keyOf({ namespace, release }: Owner): string {
  return `${namespace}/${release}`;
}

function inTurn<T>(entry: Entry, step: () => Promise<T>): Promise<T> {
  const result = entry.turn.then(step);
  entry.turn = result.catch(() => undefined);
  return result;
}

async function discard({ service, directory }: { service: Service<Fields>; directory: string }): Promise<void> {
  await service.stop();
  fs.rmSync(directory, { recursive: true, force: true });
}
