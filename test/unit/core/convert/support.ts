import { convertFiles, openFile } from "../../../../core/convert/files";
import { parseTarget } from "../../../../core/convert/target";
import { API_VERSION } from "../../../../core/platform/devspace";
import { formatPath } from "../../../../core/basics/values";
import { readManifests } from "../../../../core/yaml/manifests";
import { isOurAnnotation } from "../../../../core/contract/annotations";
import { stringify } from "yaml";

export function convertText(text: string, to?: string) {
  const [file] = convertFiles([openFile(Buffer.from(text), "f.yaml", isOurAnnotation)], parseTarget(to));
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
