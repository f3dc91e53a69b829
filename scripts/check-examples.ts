// Compiles every TypeScript example of the manual against the library.
import { readdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import ts from "typescript";

const pages = [
  "README.md",
  ...readdirSync("docs", { recursive: true, encoding: "utf8" }).map((page) => `docs/${page}`),
];

/** Each example as a module of its own, padded so that an error names the page's line. */
function examplesOf(page: string): [string, string][] {
  const text = readFileSync(page, "utf8");
  return [...text.matchAll(/^( *)```(?:ts|typescript)\n(.*?)^\1```$/gms)].map(({ index, 2: code = "" }) => {
    const line = text.slice(0, index).split("\n").length;
    return [resolve(`${page}.${line}.ts`), `${"\n".repeat(line)}${code}export {};\n`];
  });
}

const examples = new Map(pages.filter((page) => /(?<!\.api)\.md$/.test(page)).flatMap(examplesOf));
const config = ts.readConfigFile("tsconfig.json", (file) => ts.sys.readFile(file)).config as unknown;
const { options } = ts.parseJsonConfigFileContent(config, ts.sys, process.cwd());
const host = ts.createCompilerHost(options);
host.readFile = (file): string | undefined => examples.get(file) ?? ts.sys.readFile(file);

const diagnostics = ts.getPreEmitDiagnostics(ts.createProgram([...examples.keys()], options, host));
console.log(ts.formatDiagnostics(diagnostics, host) || `${examples.size} examples compile`);
process.exitCode = diagnostics.length > 0 || examples.size === 0 ? 1 : 0;
