import { checkManifest, withPlatformFlag } from "../platform/check/manifest";
import { API_VERSION } from "../platform/devspace";
import { type Fields, formatPath, type Path } from "../basics/values";
import { decodeText, type Encoding, encodingOf } from "../yaml/encoding";
import { manifestsIn, type SourceManifest } from "../yaml/manifests";
import { Source } from "../yaml/source";
import { Draft, type Note } from "./draft";
import type { Target } from "./target";
import { type EditableDocument, editableDocuments, type Splice } from "./text/document";
import { Tree } from "./tree";
import { isOldForm, upgrade } from "./upgrade";

export interface ConvertedFile {
  readonly file: string;
  /** The converted text, with the file's original line endings. */
  readonly text: string;
  readonly encoding: Encoding;
  readonly isChanged: boolean;
  /** In the order of the text. */
  readonly objects: readonly ConvertedObject[];
}

export interface ConvertedObject {
  readonly manifest: Fields;
  /** Each note has its line number in the original text. */
  readonly notes: readonly (Pick<Note, "severity" | "path" | "message"> & { readonly line: number })[];
}

interface OpenObject {
  readonly source: SourceManifest & { readonly root: Path };
  readonly draft: Draft;
}

interface OpenDocument {
  readonly document: EditableDocument;
  readonly objects: readonly OpenObject[];
}

/** A parsed file. Converting edits it in place, so convert it only once. */
export interface OpenFile {
  readonly written: string;
  readonly encoding: Encoding;
  readonly source: Source;
  readonly documents: readonly OpenDocument[];
}

export function openFile(bytes: Uint8Array, file: string, isToolAnnotation?: (key: string) => boolean): OpenFile {
  const written = decodeText(bytes, file);
  const source = new Source(written.replace(/\r\n?/g, "\n"), file);
  const documents = editableDocuments(source).map((document) => ({
    document,
    objects: manifestsIn(document, source).map((found) => ({
      source: found,
      draft: new Draft(Tree.of(found.manifest, found.root), file, found.root, isToolAnnotation),
    })),
  }));
  return { written, encoding: encodingOf(bytes), source, documents };
}

/** Upgrades files together, since a field can move to an object in another file. */
export function convertFiles(files: readonly OpenFile[], target: Target): ConvertedFile[] {
  const drafts = files.flatMap(objectsOf).map(({ draft }) => draft);
  upgrade(drafts, target);
  for (const draft of drafts.flatMap((written) => written.withOffshoots)) reportWhatIsLeft(draft, target);
  const advised = new Set<string>();
  const isNew = ({ isGeneral, message }: Note): boolean => !isGeneral || advised.size < advised.add(message).size;
  return files.map((file) => {
    const text = print(file);
    const objects = objectsOf(file).flatMap(({ source, draft }) =>
      draft.withOffshoots.map(({ manifest, notes }) => ({
        manifest,
        notes: notes
          .filter(isNew)
          .map((note) => ({ ...note, line: source.lineOf(note.origin.slice(source.root.length)) })),
      })),
    );
    return { file: file.source.file, text, encoding: file.encoding, isChanged: text !== file.written, objects };
  });
}

function objectsOf({ documents }: OpenFile): OpenObject[] {
  return documents.flatMap(({ objects }) => objects);
}

function reportWhatIsLeft(draft: Draft, { platform, karpenter, externalSecrets }: Target): void {
  const { manifest } = draft;
  if (manifest.apiVersion === API_VERSION && platform) {
    const reported = new Set(
      draft.notes.filter(({ severity }) => severity === "error").map(({ path }) => formatPath(path)),
    );
    for (const { severity, path, message } of checkManifest(draft.written, platform).map(withPlatformFlag("--to"))) {
      if (severity === "error" && !reported.has(formatPath(path))) draft.error(path, message);
    }
    return;
  }
  const outOfScope: Target = {
    platform: manifest.apiVersion === API_VERSION ? "devspace" : undefined,
    karpenter: karpenter ? undefined : "v1",
    externalSecrets: externalSecrets ? undefined : "v1",
  };
  if (Object.values(outOfScope).some(Boolean) && isOldForm(manifest, outOfScope)) {
    draft.warn(
      ["apiVersion"],
      "is outdated, but --to does not cover this kind of manifest; run convert again with another --to, or without --to",
    );
  }
}

function print({ written, source, documents }: OpenFile): string {
  const splices = documents.flatMap(spliceFor);
  if (splices.length === 0) return written;
  const pieces = splices.map(({ start, text }, index) => source.text.slice(splices[index - 1]?.end ?? 0, start) + text);
  const printed = pieces.join("") + source.text.slice(splices.at(-1)?.end);
  return printed.replaceAll("\n", /\r\n?|\n/.exec(written)?.[0] ?? "\n");
}

function spliceFor({ document, objects }: OpenDocument): Splice[] {
  const changed = objects.filter(({ draft }) => draft.isChanged);
  if (changed.length === 0) return [];
  const replacements = new Map(
    changed.map(({ source, draft }) => [formatPath(source.root), draft.withOffshoots.map(({ tree }) => tree)]),
  );
  const lists = new Set(
    changed.flatMap(({ source: { root } }) => root.map((_, length) => formatPath(root.slice(0, length)))),
  );
  const rebuilt = (tree: Tree): Tree[] => {
    const path = formatPath(tree.origin ?? []);
    const items = lists.has(path) ? tree.child("items") : undefined;
    if (items) items.content = items.children.flatMap(([, item]) => rebuilt(item));
    return replacements.get(path) ?? [tree];
  };
  const splice = document.replaceWith(replacements.get("") ?? rebuilt(Tree.of(document.value, [])));
  if (splice.loss !== undefined) changed[0]?.draft.warn([], splice.loss);
  return [splice];
}
