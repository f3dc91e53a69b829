import fs from "node:fs";
import path from "node:path";
import { type Chart, type Checkout, filesIn } from "./source";

// What a chart gets from its cluster, and what makes two renderings differ, replaced in a copy of the chart.

/** The values that the platform adds to every spec. */
export const PLATFORM_VALUES = {
  _cluster: { "root-host": "example.org", "cluster-domain": "cozy.local", "oidc-enabled": "true" },
  _namespace: {
    host: "acme.example.org",
    etcd: "tenant-root",
    ingress: "tenant-root",
    monitoring: "tenant-root",
    seaweedfs: "tenant-root",
  },
};

const ARGUMENT = String.raw` +(?:"[^"]*"|\([^()]*\)|[$.][$.\w]*)`;
const lookupOf = (kinds: string, rest = `(?:${ARGUMENT}){2}`): RegExp =>
  new RegExp(String.raw`\blookup "[^"]*" ("(?:${kinds})"${rest})`, "g");

const CERTIFICATE = '(dict "Cert" "certificate" "Key" "key")';
const NAMESPACE = '(dict "metadata" (dict "name" "parent" "uid" "parent" "annotations" (dict) "labels" (dict)))';

const REPLACEMENTS: readonly (readonly [RegExp, string])[] = [
  [lookupOf("VirtualMachineCluster\\w+"), '(include "oracle.stock" (list $1) | fromJson)'],
  // The disks that a machine names exist. A disk's own volume does not, as on its first deploy.
  [lookupOf("DataVolume", `${ARGUMENT} +\\(printf [^()]*\\)`), '(dict "metadata" (dict "annotations" (dict)))'],
  [lookupOf("Namespace"), NAMESPACE],
  // Go lists a map's keys in random order.
  [/(?<=(?:\{\{-?|\(|:=) ?)keys [$.][$.\w]*/g, "($& | sortAlpha)"],
  [/\brand(?:AlphaNum|Alpha|Ascii) (\d+)/g, 'repeat $1 "r"'],
  [new RegExp(String.raw`\bhtpasswd((?:${ARGUMENT}){2})`, "g"), 'printf "%s:%s"$1'],
  [new RegExp(String.raw`\b(?:genCA|genSignedCert)(?:${ARGUMENT}| +\w+)+`, "g"), CERTIFICATE],
];

const NOT_RENDERED = new Set(["tests", "logos", "hack", "README.md"]);

export function rewriteTemplates(directory: string, rewrite: (text: string, file: string) => string): void {
  for (const file of filesIn(path.join(directory, "templates"))) {
    fs.writeFileSync(file, rewrite(fs.readFileSync(file, "utf8"), file));
  }
}

/** Copies a chart so that it renders offline, and the same every time. */
export function copyWithStandIns(chart: Chart, stock: Checkout["stock"], target: string): void {
  for (const entry of fs.readdirSync(chart.directory).filter((name) => !NOT_RENDERED.has(name))) {
    copyFollowingLinks(path.join(chart.directory, entry), path.join(target, entry));
  }
  rewriteTemplates(target, (text) => REPLACEMENTS.reduce((result, [from, to]) => result.replace(from, to), text));
  const branches = Object.entries(stock).map(
    ([key, object]) =>
      `{{- if eq $key ${JSON.stringify(key)} }}{{ ${JSON.stringify(JSON.stringify(object))} }}{{ else }}`,
  );
  const isAsked = filesIn(target).some((file) => fs.readFileSync(file, "utf8").includes("oracle.stock"));
  if (!isAsked) return;
  const helper = [
    '{{- define "oracle.stock" }}{{ $key := printf "%s/%s" (first .) (last .) }}',
    ...branches,
    `{{- "{}" }}${"{{ end }}".repeat(branches.length + 1)}`,
  ];
  fs.writeFileSync(path.join(target, "templates", "_oracle-stock.tpl"), helper.join("\n"));
}

// fs.cpSync leaves the links inside a folder as they are, and each chart links to the library by a relative path.
function copyFollowingLinks(from: string, to: string): void {
  if (!fs.statSync(from).isDirectory()) fs.cpSync(fs.realpathSync(from), to);
  else for (const entry of fs.readdirSync(from)) copyFollowingLinks(path.join(from, entry), path.join(to, entry));
}
