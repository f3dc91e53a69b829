import type { KeyPair } from "../servers/certificates";

/** What a real server is given to run. */
export interface ServiceHome {
  /** An empty directory of its own, which is deleted with it. */
  readonly directory: string;
  /** Valid for loopback. */
  readonly certificate: KeyPair;
}

/** What the real server of an object is given beside that. */
export interface ObjectHome extends ServiceHome {
  readonly release: string;
  /** The directory that stands for the bucket of all backups. It outlives the object. */
  readonly backupStore: string;
}

/** The values of the object's `credentials` Secret. */
export type Credentials = Readonly<Record<string, string>>;

/** The real server of an object. Its methods are called one at a time, and `start` is the first. */
export interface Service<Spec> {
  /** Starts an empty server for this spec, and resolves to its port, which it keeps. */
  start(spec: Spec, credentials: Credentials): Promise<number>;
  /** Does what the chart and the operator do with a new spec. If that fails, the server keeps its data. */
  update(spec: Spec, credentials: Credentials): Promise<void>;
  stop(): Promise<void>;
}

/** The entry of a table for a spec's `version`. The API stores any spec, so that may be anything. */
export function forVersion<T>(table: Readonly<Record<string, T>>, version: string): T {
  if (Object.hasOwn(table, version)) return table[version] as T;
  throw new Error(`version ${JSON.stringify(version)} is not one of ${Object.keys(table).join(", ")}`);
}
