import fs from "node:fs";
import path from "node:path";
import { childOf, type Fields, isFields } from "../../core/basics/values";
import { helmTemplate, type Rendering, type Subject } from "./helm";
import { type Chart, filesIn } from "./source";
import { PLATFORM_VALUES, rewriteTemplates } from "./stand-ins";

// Starting Helm costs ten times as much as rendering a spec, so one process renders hundreds.

const FAIL = "@oracle-fail@";

/**
 * Renders each of the chart's files with one spec's own Values and Release, and parses the documents with Helm's own
 * YAML reader. It prints a comment for each spec with the hashes of its documents, and one for each new document.
 */
const HELPERS = (files: readonly string[]): string => `
{{- define "oracle.fail" }}${FAIL}{{ b64enc (toString .) }}${FAIL}{{ end }}
{{- define "oracle.render" }}
{{- $root := index . 0 }}{{ $seen := index . 1 }}{{ $scope := index . 2 | b64dec | fromJson }}
{{- $_ := set $scope "Chart" $root.Chart }}{{ $_ := set $scope "Files" $root.Files }}
{{- $_ := set $scope "Capabilities" $root.Capabilities }}{{ $_ := set $scope "Template" $root.Template }}
{{- $hashes := "" }}{{ $failure := "" }}
{{- range $file := list ${files.map((file) => JSON.stringify(file)).join(" ")} }}
  {{- $text := include (print $root.Template.BasePath "/" $file) $scope | replace "<no value>" "" }}
  {{- if contains "${FAIL}" $text }}{{ $failure = index (splitList "${FAIL}" $text) 1 }}{{ break }}{{ end }}
  {{- range $document := splitList "\\n---" (print "\\n" (trim $text)) }}
    {{- if not $document }}{{ continue }}{{ end }}
    {{- $hash := sha1sum $document }}{{ $hashes = print $hashes " " $hash }}
    {{- if hasKey $seen $hash }}{{ continue }}{{ end }}{{ $_ := set $seen $hash true }}
# document {{ $hash }} {{ print (trim $document) "\\n" | fromYaml | toJson | b64enc }}
  {{- end }}
{{- end }}
{{ if $failure }}# failure {{ $failure }}{{ else }}# spec{{ $hashes }}{{ end }}
{{- end }}`;

const decode = (base64: string): string => Buffer.from(base64, "base64").toString();

export class BatchRenderer {
  private readonly schemaChart: string;
  private readonly renderChart: string;

  /** `copy` is the chart with its stand-ins. Two more charts are made beside it. */
  constructor(
    private readonly chart: Chart,
    copy: string,
  ) {
    this.schemaChart = `${copy}-schema`;
    fs.mkdirSync(this.schemaChart);
    fs.writeFileSync(path.join(this.schemaChart, "Chart.yaml"), "{apiVersion: v2, name: schema, version: 0.0.0}");
    const schema = { additionalProperties: chart.schema };
    fs.writeFileSync(path.join(this.schemaChart, "values.schema.json"), JSON.stringify(schema));
    this.renderChart = `${copy}-batch`;
    fs.cpSync(copy, this.renderChart, { recursive: true });
    turnIntoHelpers(this.renderChart);
  }

  render(subjects: readonly Subject[]): Map<Subject, Rendering> {
    const values = new Map(subjects.map((subject) => [subject, overDefaults(subject.spec, this.chart.defaults)]));
    const results = new Map<Subject, Rendering>();
    for (const [index, failure] of this.schemaFailures([...values.values()])) {
      results.set(subjects[index] as Subject, { failure });
    }

    // A template that crashes ends the process, and names its line. Those before that line are known to be safe.
    const safe: Subject[] = [];
    let waiting = subjects.filter((subject) => !results.has(subject));
    while (waiting.length + safe.length > 0) {
      if (waiting.length === 0) waiting = safe.splice(0);
      const run = this.run(waiting.map((subject) => this.scopeOf(subject, values.get(subject))));
      if ("renderings" in run) {
        waiting.splice(0).forEach((subject, index) => results.set(subject, run.renderings[index] as Rendering));
      } else {
        safe.push(...waiting.splice(0, run.index));
        results.set(waiting.shift() as Subject, { failure: run.failure });
      }
    }
    return results;
  }

  /** Helm lists every fault of its values, so one run judges all these against the chart's schema. */
  private schemaFailures(values: readonly Fields[]): Map<number, string> {
    const result = helmTemplate(this.schemaChart, Object.fromEntries(values.entries()));
    if ("output" in result) return new Map();
    const faults = [...result.failure.matchAll(/^\s*- at '\/(\d+)(.*)$/gm)];
    if (faults.length === 0) throw new Error(`Helm failed on the schema of ${this.chart.kind}: ${result.failure}`);
    return new Map(faults.map(([, index, fault = ""]) => [Number(index), `schema: at '${fault}`]));
  }

  private scopeOf({ name, namespace }: Subject, values: Fields | undefined): Fields {
    return {
      Values: { ...values, ...PLATFORM_VALUES },
      Release: { Name: this.chart.prefix + name, Namespace: namespace, Service: "Helm", IsInstall: true, Revision: 1 },
    };
  }

  private run(scopes: readonly Fields[]): { renderings: Rendering[] } | { index: number; failure: string } {
    const calls = scopes.map((scope) => {
      const encoded = Buffer.from(JSON.stringify(scope)).toString("base64");
      return `{{ include "oracle.render" (list $ $seen "${encoded}") }}`;
    });
    fs.writeFileSync(path.join(this.renderChart, "templates", "batch.yaml"), `{{ $seen := dict }}${calls.join("\n")}`);
    const result = helmTemplate(this.renderChart, {});
    if ("output" in result) return { renderings: readRenderings(result.output) };
    const line = /batch\.yaml:(\d+)/.exec(result.failure)?.[1];
    if (line === undefined) throw new Error(`Helm cannot render ${this.chart.kind} in batches: ${result.failure}`);
    const cause = result.failure.replace(/Use --debug.*/, "").replace(/^.*(?:batch\.yaml|oracle\.render)\S*/s, "");
    return { index: Number(line) - 1, failure: `template: ${cause.replace(/\s+/g, " ").trim().slice(-200)}` };
  }
}

/** Helm renders no file whose name starts with `_`, but a template can include it. */
function turnIntoHelpers(directory: string): void {
  const templates = path.join(directory, "templates");
  const isManifest = (file: string): boolean => !/^_|^NOTES\.txt$/.test(path.basename(file));
  const hidden = (file: string): string => file.replace(/[^/]*$/, "_$&");
  rewriteTemplates(directory, (text, file) => {
    const linked = text.replace(/(?<=BasePath ")[^"]*/g, hidden);
    // A helper's output may be captured, which would swallow the mark.
    return isManifest(file) ? linked.replace(/(?<=\{\{-?\s*)fail\b/g, 'include "oracle.fail"') : linked;
  });
  for (const file of ["values.schema.json", "values.yaml", "templates/NOTES.txt"]) {
    fs.rmSync(path.join(directory, file), { force: true });
  }
  // Helm's order, which matters where a template changes its Values: the deepest first, and then backwards by name.
  const depth = (file: string): number => file.split("/").length;
  const manifests = filesIn(templates)
    .filter(isManifest)
    .toReversed()
    .toSorted((a, b) => depth(b) - depth(a));
  for (const file of manifests) fs.renameSync(file, hidden(file));
  const names = manifests.map((file) => path.relative(templates, hidden(file)));
  fs.writeFileSync(path.join(templates, "_oracle.tpl"), HELPERS(names));
}

/** Helm's merge: maps merge, anything else replaces, and null removes a default. */
export function overDefaults(written: Fields, defaults: Fields): Fields {
  const entries = Object.entries({ ...defaults, ...written }).flatMap(([key, value]): [string, unknown][] => {
    const fallback = childOf(defaults, key);
    if (value === null && fallback !== undefined) return [];
    return [[key, isFields(value) && isFields(fallback) ? overDefaults(value, fallback) : value]];
  });
  return Object.fromEntries(entries);
}

function readRenderings(output: string): Rendering[] {
  const documents = new Map<string, Fields | null>();
  const renderings: Rendering[] = [];
  for (const line of output.split("\n")) {
    const [, type, ...words] = line.split(" ");
    if (type === "document") documents.set(words[0] ?? "", JSON.parse(decode(words[1] ?? "") || "null") as Fields);
    else if (type === "failure") renderings.push({ failure: `template: ${decode(words[0] ?? "")}` });
    else if (type === "spec") {
      const objects = words.map((hash) => documents.get(hash) ?? {}).filter((found) => Object.keys(found).length > 0);
      // `fromYaml` answers text that it cannot read with this key.
      const broken = objects.find((object) => typeof object.Error === "string");
      renderings.push(broken ? { failure: `YAML: ${String(broken.Error)}` } : { objects });
    }
  }
  return renderings;
}
