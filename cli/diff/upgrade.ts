import { UserError } from "../../core/basics/user-error";
import { type Fields, isFields, valueAt } from "../../core/basics/values";
import { countOf } from "../../core/basics/wording";
import { type Platform, PLATFORMS } from "../../core/platform/releases";
import { readTemplate } from "../../core/terraform/template";
import { previewUpgrade, type UpgradeNote, type UpgradePreview } from "../../core/review/upgrade-preview";
import type { SynthesizedStack } from "../../client/app/synthesized";
import type { Paint } from "../../client/process/terminal";
import { textOf } from "../../core/terraform/manifest";
import { flat } from "../lib/report/lines";
import { code, prose } from "../lib/report/markdown";

/** Reads only what synth has written, so it needs no connection. */
export function previewOf({ description: stack, config }: SynthesizedStack, target: Platform): UpgradePreview {
  if (stack.cluster !== undefined) {
    throw new UserError(
      `${stack.name} is a workload stack, and --platform is about a tenant's objects; run it for the stack that declares Kubernetes/${stack.cluster}`,
    );
  }
  if (PLATFORMS.indexOf(target) <= PLATFORMS.indexOf(stack.platform)) {
    throw new UserError(
      `${stack.name} has platform "${stack.platform}", so "${target}" is no upgrade; keep the cloud's present release in the code, and name a later one`,
    );
  }
  const manifests = stack.objects.map(({ address }): Fields => {
    const template = textOf(valueAt(config, ["resource", ...address.split("."), "yaml_body"]));
    const manifest = readTemplate(template ?? "", address);
    if (!isFields(manifest)) throw new UserError(`${address} has no manifest to review; do not override its yaml_body`);
    return manifest;
  });
  return previewUpgrade(stack, manifests, target);
}

const titleOf = ({ stack, from, to }: UpgradePreview): string => `${stack}, from ${from} to ${to}`;
const noteHeading = ({ object, path }: UpgradeNote): string => (path === null ? object : `${object} ${path}`);

function summaryOf({ notes }: UpgradePreview): string {
  const objects = new Set(notes.map(({ object }) => object));
  return notes.length === 0
    ? "no known change"
    : `${countOf(notes.length, "change")} in ${countOf(objects.size, "object")}`;
}

export function upgradeText(preview: UpgradePreview, paint: Paint): string {
  const width = Math.max(0, ...preview.notes.map(({ effect }) => effect.length)) + 2;
  const notes = preview.notes.flatMap((note) => [
    `  ${paint(note.effect === "refused" ? "red" : "yellow", note.effect.padEnd(width))}${flat(noteHeading(note))} (${note.release}): ${flat(note.message)}`,
    `  ${" ".repeat(width)}${paint("dim", "edit:")} ${flat(note.edit)}`,
  ]);
  const unchecked = preview.unchecked.map(({ object, reason }) => `  ${flat(object)}: ${reason}`);
  return [
    `${paint("bold", titleOf(preview))}: ${summaryOf(preview)}`,
    ...(notes.length > 0 ? [notes.join("\n")] : []),
    ...(unchecked.length > 0 ? [[paint("bold", "Not fully checked"), ...unchecked].join("\n")] : []),
  ].join("\n\n");
}

export function upgradeMarkdown(preview: UpgradePreview): string {
  const notes = preview.notes.map(
    (note) =>
      `- **${note.effect}** ${code(flat(noteHeading(note)))} (${note.release}): ${prose(note.message)}\n  - Edit: ${prose(note.edit)}`,
  );
  const unchecked = preview.unchecked.map(({ object, reason }) => `- ${code(flat(object))}: ${reason}`);
  return [
    `### ${code(titleOf(preview))}: ${summaryOf(preview)}`,
    ...(notes.length > 0 ? [notes.join("\n")] : []),
    ...(unchecked.length > 0 ? ["**Not fully checked**", unchecked.join("\n")] : []),
  ].join("\n\n");
}
