import {
  instanceSize,
  instanceTypesOn,
  STOCK_IMAGE_SIZE,
  STOCK_IMAGES,
} from "../../core/platform/sizing/instance-types";
import type { Kind } from "../../core/platform/kind";
import { formatMemory } from "../../core/basics/quantity";
import { LEGACY_PRESETS, podSize, type Preset, PRESETS, type Size } from "../../core/platform/sizing/sizes";
import { listOf } from "../../core/basics/wording";
import { ALL_WARNINGS } from "../../core/contract/warnings";
import { chapter, code, page, table } from "./markdown";

export const fileOf = (kind: Kind): string => `${kind.kind.toLowerCase()}.md`;

const READING = `
- Props are the spec's own fields. Beside them every kind takes \`name\`, \`labels\`, \`annotations\`, \`dependsOn\` and
  \`waitForReady\`.
- In a field's path, \`*\` is any key of a map and \`[]\` any item of a list.
- A **default** is the chart's, and is not sent. One marked "sent" is added by the construct, because the chart can
  fail without the key; a manifest has to write it itself.
- A **quantity** is a whole number or text such as \`"500m"\` or \`"10Gi"\`.
- A **\`Secret\`** field takes no plain text in code. Other values and lists take a token, which synth
  then cannot check.
- **Releases** notes where 1.4, 1.5 and 1.6 differ. Platform \`devspace\` is 1.4 with \`VirtualMachine\`.
- A **Service** answers at \`<service>.<tenant>.svc.cozy.local\`.

The rules follow Cozystack's charts and operators. They have not been run against the real DevSpace, whose operator can
change catalogues and storage classes.`.trim();

/** A row for each size and a column for each series, from names like `u1.large`. */
function sizeTable(names: readonly string[], sizeOf: (name: string) => Size | undefined): string {
  const parts = (index: number): string[] => [...new Set(names.map((name) => name.split(".")[index] ?? ""))];
  const cell = (name: string): string => {
    const size = names.includes(name) ? sizeOf(name) : undefined;
    return size ? `${size.cpu}, ${formatMemory(size.memory)}` : "";
  };
  const bulkOf = (size: string): number => {
    const { cpu = 0, memory = 0 } = sizeOf(`u1.${size}`) ?? {};
    return cpu * memory;
  };
  const sizes = parts(1).toSorted((a, b) => bulkOf(a) - bulkOf(b));
  return table(
    ["Size", ...parts(0).map(code)],
    sizes.map((size) => [code(size), ...parts(0).map((series) => cell(`${series}.${size}`))]),
  );
}

export function indexPage(kinds: readonly (readonly [Kind, summary: string])[]): string {
  const legacy = Object.entries(LEGACY_PRESETS).map(([name, preset]) => `${code(name)} is ${code(preset)}`);
  return page(
    "Reference of the kinds",
    table(
      ["Kind", "What it is"],
      kinds.map(([kind, summary]) => [`[${kind.kind}](${fileOf(kind)})`, summary]),
    ),
    chapter("Reading a page", READING),
    chapter(
      "Warnings",
      'A value that is sure to fail or be ignored is an error. A value that is risky, or only likely to fail, is a warning. To accept a warning, call `acknowledge("id")` on the construct or its stack.',
      table(
        ["Id", "Meaning"],
        Object.entries(ALL_WARNINGS)
          .toSorted(([a], [b]) => (a < b ? -1 : 1))
          .map(([id, meaning]) => [code(id), meaning]),
      ),
    ),
    chapter(
      "Presets",
      "The limits of one pod, as CPUs and memory. Write them as `t1.small`.",
      sizeTable(
        PRESETS.filter((name) => name.includes(".")),
        (name) => podSize({ resourcesPreset: name as Preset }),
      ),
      `The names from before 1.4 still work: ${listOf(legacy, "and")}.`,
    ),
    chapter(
      "Instance types",
      "The stock sizes of machines and nodes, as vCPUs and memory. Some have the name of a preset, but a different size.",
      sizeTable(instanceTypesOn("1.4"), instanceSize),
      "From 1.5 there is also `d1`, sized like `u1`, and `cx1` and `m1` come with a `1gi` suffix too.",
    ),
    chapter(
      "Stock images",
      `A VMDisk of ${STOCK_IMAGE_SIZE} or more can clone ${listOf(STOCK_IMAGES.map(code), "or")}, where the cloud has installed them.`,
    ),
  );
}
