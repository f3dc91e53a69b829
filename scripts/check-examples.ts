// Compiles every TypeScript example of the manual against the library.
import { resolve } from "node:path";
import ts from "typescript";
import { readExamples } from "./examples";

// Each example is a module of its own, padded so that an error names the page's line.
const examples = new Map(
  readExamples(".").map(({ page, line, code }) => [
    resolve(`${page}.${line}.ts`),
    `${"\n".repeat(line)}${code}export {};\n`,
  ]),
);
const config = ts.readConfigFile("tsconfig.json", (file) => ts.sys.readFile(file)).config as unknown;
const { options } = ts.parseJsonConfigFileContent(config, ts.sys, process.cwd());
const host = ts.createCompilerHost(options);
host.readFile = (file): string | undefined => examples.get(file) ?? ts.sys.readFile(file);

const diagnostics = ts.getPreEmitDiagnostics(ts.createProgram([...examples.keys()], options, host));
console.log(ts.formatDiagnostics(diagnostics, host) || `${examples.size} examples compile`);
process.exitCode = diagnostics.length > 0 || examples.size === 0 ? 1 : 0;
