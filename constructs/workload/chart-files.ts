import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { messageOf, UserError } from "../../core/basics/user-error";

const BLOCK = 512;

/** Helm's own limit for an unpacked chart. */
const LARGEST_CHART_BYTES = 100 * 2 ** 20;

type ChartFile = readonly [name: string, read: () => Buffer];

/** The text of each template of a chart's folder or archive, subcharts included, by its path. */
export function templatesOf(chart: string): Map<string, string> {
  const files = statSync(chart).isDirectory() ? filesOfDirectory(chart) : unpacked(readFileSync(chart)).files;
  const templates = withSubcharts(files).filter(([name]) => /(^|\/)templates\//.test(name));
  return new Map(templates.map(([name, read]) => [name, read().toString()]));
}

function withSubcharts(files: readonly ChartFile[]): ChartFile[] {
  return files.flatMap((file): ChartFile[] => {
    const [name, read] = file;
    if (!/(^|\/)charts\/[^/._][^/]*\.tgz$/.test(name)) return [file];
    return withSubcharts(unpacked(read()).files).map(([inner, readInner]) => [`${name}/${inner}`, readInner]);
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

/** Reads just the name and size of each tar entry, which is too little to need a library for. */
function unpacked(archive: Buffer): { files: ChartFile[]; entries: Buffer } {
  const tar = gunzipped(archive);
  const files: ChartFile[] = [];
  let header = 0;
  while (header + BLOCK <= tar.length && tar[header] !== 0) {
    const field = (start: number, length: number): string =>
      tar.toString("utf8", header + start, header + start + length).split("\0", 1)[0] ?? "";
    const size = Math.max(0, parseInt(field(124, 12), 8) || 0);
    const contents = tar.subarray(header + BLOCK, header + BLOCK + size);
    files.push([[field(345, 155), field(0, 100)].filter(Boolean).join("/"), () => contents]);
    header += BLOCK + Math.ceil(size / BLOCK) * BLOCK;
  }
  return { files, entries: tar.subarray(0, header) };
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
  const header = Buffer.alloc(BLOCK);
  header.write(`chart/${name}`);
  header.write("0000644", 100);
  header.write(contents.length.toString(8).padStart(11, "0"), 124);
  // The checksum counts its own field as spaces. The type of a plain file follows it.
  header.write(`${" ".repeat(8)}0`, 148);
  const checksum = header.reduce((sum, byte) => sum + byte, 0);
  header.write(`${checksum.toString(8).padStart(6, "0")}\0`, 148);
  const end = Buffer.alloc(3 * BLOCK - (contents.length % BLOCK));
  return gzipSync(Buffer.concat([unpacked(archive).entries, header, contents, end]), { level: 1 });
}
