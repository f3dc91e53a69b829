import fs from "node:fs";
import path from "node:path";
import type { Fields } from "../../core/basics/values";
import { findKind } from "../../core/platform/catalogue";
import type { Instance } from "../../core/platform/kind";
import { endpointOf } from "../../core/platform/outputs/outputs";
import type { Owner } from "../cloud/owner";
import { PostgresService } from "./postgres/service";
import { RedisService } from "./redis";
import type { Credentials, ObjectHome, Service, ServiceHome } from "./service";

/** The kinds that have a real server. Each gets the spec of its own kind. */
const SERVICES: Readonly<Partial<Record<string, new (home: ObjectHome) => Service<never>>>> = {
  Postgres: PostgresService,
  Redis: RedisService,
};

/** The folder, among those of the servers, that holds every backup. */
export const BACKUP_STORE = "backups";

export const REAL_KINDS = Object.keys(SERVICES);

/** An object that has a real server, once somebody has used it. */
interface Entry {
  readonly owner: Owner;
  /** `HOST:PORT` of its primary Service. */
  readonly address: string;
  readonly create: (home: ObjectHome) => Service<Fields>;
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

  has(owner: Owner): boolean {
    return this.entries.has(keyOf(owner));
  }

  isRunning(owner: Owner): boolean {
    return this.entries.get(keyOf(owner))?.running !== undefined;
  }

  /** Does something with an object's server, which is started if need be. */
  async use(owner: Owner, work: (service: Service<never>) => Promise<void>): Promise<void> {
    const entry = this.entries.get(keyOf(owner));
    if (!entry) throw new Error(`${owner.kind}/${owner.name} has no server`);
    await inTurn(entry, async () => work((entry.running ??= await this.start(entry)).service));
  }

  /** Deletes the data of an object that stays. Its next server starts with `spec`. */
  async purge(owner: Owner, spec: Fields): Promise<void> {
    const entry = this.entries.get(keyOf(owner));
    if (!entry) return;
    await inTurn(entry, async () => {
      if (entry.running) await discard(entry.running);
      [entry.running, entry.wanted] = [undefined, [spec, entry.wanted[1]]];
    });
  }

  /** The ports of a tenant's servers that run. */
  ports(namespace: string): number[] {
    const own = [...this.entries.values()].filter(({ owner }) => owner.namespace === namespace);
    return own.flatMap(({ running }) => running?.port ?? []);
  }

  private async start({ owner, create, wanted }: Entry): Promise<NonNullable<Entry["running"]>> {
    const directory = fs.mkdtempSync(path.join(this.home.directory, `${owner.kind.toLowerCase()}-`));
    const backupStore = path.join(this.home.directory, BACKUP_STORE);
    const service = create({ ...this.home, directory, backupStore, release: owner.release });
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
