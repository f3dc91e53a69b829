import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { Header, Parser } from "tar";
import { messageOf, UserError } from "../../core/basics/user-error";

/** A tar entry is a header and its contents, each padded to this many bytes. */
const BLOCK = 512;

/** Helm's own limit for an unpacked chart. */
const LARGEST_CHART_BYTES = 100 * 2 ** 20;

type ChartFile = readonly [name: string, read: () => Buffer];

/** The text of each template of a chart's folder or archive, subcharts included, by its path. */
export function templatesOf(chart: string): Map<string, string> {
  const files = statSync(chart).isDirectory() ? filesOfDirectory(chart) : filesOfArchive(readFileSync(chart));
  const templates = withSubcharts(files).filter(([name]) => /(^|\/)templates\//.test(name));
  return new Map(templates.map(([name, read]) => [name, read().toString()]));
}

/** A hash of all the files of a chart's folder or archive, the same with either line ending. */
export function hashChart(chart: string): string {
  const isFolder = statSync(chart).isDirectory();
  const files = isFolder ? filesOfDirectory(chart, readdirSync(chart)) : filesOfArchive(readFileSync(chart));
  const hash = createHash("sha256");
  for (const [name, read] of files.toSorted(([a], [b]) => (a < b ? -1 : 1))) {
    hash.update(JSON.stringify([name, read().toString("latin1").replaceAll("\r\n", "\n")]));
  }
  return hash.digest("hex");
}

function withSubcharts(files: readonly ChartFile[]): ChartFile[] {
  return files.flatMap((file): ChartFile[] => {
    const [name, read] = file;
    if (!/(^|\/)charts\/[^/._][^/]*\.tgz$/.test(name)) return [file];
    return withSubcharts(filesOfArchive(read())).map(([inner, readInner]) => [`${name}/${inner}`, readInner]);
  });
}

/** Follows links, as Helm does. */
function filesOfDirectory(directory: string, folders = ["templates", "charts"]): ChartFile[] {
  return folders.flatMap((name): ChartFile[] => {
    const path = join(directory, name);
    const status = statSync(path, { throwIfNoEntry: false });
    if (status?.isFile()) return [[name.replaceAll(sep, "/"), () => readFileSync(path)]];
    const entries = status?.isDirectory() ? readdirSync(path).map((entry) => join(name, entry)) : [];
    return filesOfDirectory(directory, entries);
  });
}

function filesOfArchive(archive: Buffer): ChartFile[] {
  const files: ChartFile[] = [];
  // The parser is given the whole archive at once, and so has reported every entry when `end` returns.
  new Parser({
    onReadEntry: (entry) => {
      const chunks: Buffer[] = [];
      entry.on("data", (chunk) => chunks.push(chunk));
      files.push([entry.path, () => Buffer.concat(chunks)]);
    },
  }).end(gunzipped(archive));
  return files;
}

function gunzipped(archive: Buffer): Buffer {
  try {
    return gunzipSync(archive, { maxOutputLength: 2 * LARGEST_CHART_BYTES });
  } catch (error) {
    throw new UserError(`the archive cannot be read (${messageOf(error)}); name a chart's folder or its .tgz`);
  }
}

/** A chart's archive with one more file. Helm ignores the name of an entry's top folder. */
export function archiveWith(archive: Buffer, name: string, text: string): Buffer {
  const contents = Buffer.from(text);
  const entry = Buffer.alloc(BLOCK + Math.ceil(contents.length / BLOCK) * BLOCK);
  new Header({ path: `chart/${name}`, type: "File", mode: 0o644, size: contents.length }).encode(entry);
  contents.copy(entry, BLOCK);
  return gzipSync(Buffer.concat([entry, gunzipped(archive)]), { level: 1 });
}
