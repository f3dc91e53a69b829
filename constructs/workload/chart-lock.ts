import { createHash } from "node:crypto";
import fs from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { z } from "zod";
import { messageOf, UserError } from "../../core/basics/user-error";
import { type PublishedChart, referenceOf } from "../../core/workload/charts/chart-reference";
import { decodeText } from "../../core/yaml/encoding";
import { download } from "./chart-download";

/** In the project's directory. */
export const LOCK_FILE = "charts.lock.json";

/** Each archive's digest, by the chart's reference. */
const lockSchema = z.record(z.string(), z.string().regex(/^sha256:[0-9a-f]{64}$/));

export interface LockedArchive {
  /** In the cache. */
  readonly file: string;
  /** Whether the lock file had no entry for it until now. */
  readonly isNew: boolean;
}

/** The archive of a published chart, as the lock file knows it. Only one that the cache lacks is downloaded. */
export function lockedArchive(chart: PublishedChart): LockedArchive {
  const reference = referenceOf(chart);
  const locked = readLock()[reference];
  if (locked !== undefined && isCached(locked)) return { file: cacheFile(locked), isNew: false };

  const archive = download(chart);
  const digest = digestOf(archive);
  if (locked !== undefined && digest !== locked) {
    throw new UserError(
      `${reference} has changed under the same version: its archive has the digest ${digest}, and ${LOCK_FILE} has ${locked}. ` +
        `Ask its publisher why. To accept the new archive, remove that entry from ${LOCK_FILE}`,
    );
  }
  write(cacheFile(digest), archive);
  if (locked === undefined) {
    const entries = Object.entries({ ...readLock(), [reference]: digest }).sort(([a], [b]) => (a < b ? -1 : 1));
    write(resolve(LOCK_FILE), `${JSON.stringify(Object.fromEntries(entries), undefined, 2)}\n`);
  }
  return { file: cacheFile(digest), isNew: locked === undefined };
}

function readLock(): z.infer<typeof lockSchema> {
  if (!fs.existsSync(LOCK_FILE)) return {};
  try {
    return lockSchema.parse(JSON.parse(decodeText(fs.readFileSync(LOCK_FILE), LOCK_FILE)));
  } catch {
    throw new UserError(
      `${resolve(LOCK_FILE)} is not a JSON map of charts to their sha256 digests; finish its merge, or restore it from version control`,
    );
  }
}

function isCached(digest: string): boolean {
  const file = cacheFile(digest);
  return fs.existsSync(file) && digestOf(fs.readFileSync(file)) === digest;
}

function cacheFile(digest: string): string {
  const cache = process.env.XDG_CACHE_HOME || join(homedir(), ".cache");
  return resolve(cache, "cdktf-devspace", "charts", `${digest.replace(":", "-")}.tgz`);
}

function digestOf(archive: Buffer): string {
  return `sha256:${createHash("sha256").update(archive).digest("hex")}`;
}

function write(file: string, contents: string | Buffer): void {
  try {
    fs.mkdirSync(dirname(file), { recursive: true });
    writeFileAtomic.sync(file, contents);
  } catch (error) {
    throw new UserError(`${file} cannot be written (${messageOf(error)}); check the permissions of its directory`);
  }
}
