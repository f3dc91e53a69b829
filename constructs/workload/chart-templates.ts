import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { gunzipSync } from "node:zlib";

const BLOCK = 512;

/** Helm's own limit for an unpacked chart. */
const LARGEST_CHART_BYTES = 100 * 2 ** 20;

type ChartFile = readonly [name: string, read: () => Buffer];

/** The templates that call `lookup`, subcharts included, of a chart that Helm has accepted. */
export function templatesWithLookup(chart: string): string[] {
  const files = statSync(chart).isDirectory() ? filesOfDirectory(chart) : filesOfArchive(readFileSync(chart));
  return withSubcharts(files)
    .filter(([name, read]) => /(^|\/)templates\//.test(name) && callsLookup(read().toString()))
    .map(([name]) => name)
    .sort();
}

function callsLookup(template: string): boolean {
  return template
    .split("{{")
    .slice(1)
    .map((rest) => rest.split("}}", 1)[0] ?? "")
    .some((action) => !/^-?\s*\/\*/.test(action) && /(^|[\s(|=])lookup\s/.test(action.replace(/"[^"]*"/g, '""')));
}

function withSubcharts(files: readonly ChartFile[]): ChartFile[] {
  return files.flatMap((file): ChartFile[] => {
    const [name, read] = file;
    if (!/(^|\/)charts\/[^/._][^/]*\.tgz$/.test(name)) return [file];
    return withSubcharts(filesOfArchive(read())).map(([inner, readInner]) => [`${name}/${inner}`, readInner]);
  });
}

function filesOfDirectory(directory: string): ChartFile[] {
  return readdirSync(directory, { recursive: true, encoding: "utf8" })
    .filter((name) => statSync(join(directory, name), { throwIfNoEntry: false })?.isFile())
    .map((name) => [name.replaceAll(sep, "/"), () => readFileSync(join(directory, name))]);
}

/** Reads just the name and size of each tar entry, which is too little to need a library for. */
function filesOfArchive(archive: Buffer): ChartFile[] {
  const tar = gunzipSync(archive, { maxOutputLength: 2 * LARGEST_CHART_BYTES });
  const files: ChartFile[] = [];
  for (let header = 0; header + BLOCK <= tar.length && tar[header] !== 0;) {
    const field = (start: number, length: number): string =>
      tar.toString("utf8", header + start, header + start + length).split("\0", 1)[0] ?? "";
    const size = Math.max(0, parseInt(field(124, 12), 8) || 0);
    const contents = tar.subarray(header + BLOCK, header + BLOCK + size);
    files.push([[field(345, 155), field(0, 100)].filter(Boolean).join("/"), () => contents]);
    header += BLOCK + Math.ceil(size / BLOCK) * BLOCK;
  }
  return files;
}
