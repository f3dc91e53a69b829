import { convertFiles, openFile } from "../../../platform/convert/files";
import { parseTarget } from "../../../platform/convert/target";
import { API_VERSION } from "../../../platform/devspace";
import { formatPath } from "../../../platform/values";
import { readManifests } from "../../../platform/yaml/manifests";
import { stringify } from "yaml";

export function convertText(text: string, to?: string) {
  const [file] = convertFiles([openFile(Buffer.from(text), "f.yaml")], parseTarget(to));
  const notes = file!.objects.flatMap((object) => object.notes);
  const paths = (severity: string) =>
    notes.filter((note) => note.severity === severity).map(({ path }) => formatPath(path));
  const manifests: any[] = readManifests(Buffer.from(file!.text), "f.yaml").map(({ manifest }) => manifest);
  return {
    text: file!.text,
    manifests,
    spec: manifests.at(-1)?.spec,
    notes,
    errors: paths("error"),
    warnings: paths("warning"),
  };
}

/** Converts objects written as YAML, and checks on the way that a second run changes nothing. */
export function convert(objects: object | object[], to?: string) {
  const documents = [objects]
    .flat()
    .map((object) => stringify(object, { version: "1.1", aliasDuplicateObjects: false }));
  const result = convertText(documents.join("---\n"), to);
  expect(convertText(result.text, to).text).toBe(result.text);
  return result;
}

export function object(apiVersion: string, kind: string, spec: unknown, name = "a") {
  return { apiVersion, kind, metadata: { name }, spec };
}

export const app = (kind: string, spec: unknown) => object(API_VERSION, kind, spec);
