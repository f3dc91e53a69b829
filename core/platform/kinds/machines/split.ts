import { checkTypes } from "../../check/types";
import { STOCK_IMAGE_SIZE, type StockImage } from "../../sizing/instance-types";
import { errorAt, type Problem } from "../../../basics/problem";
import type { Platform } from "../../releases";
import { fieldOf } from "../../schema/field";
import {
  childOf,
  Deferred,
  type Fields,
  isFields,
  type Path,
  startsWith,
  valueAt,
  withValueAt,
} from "../../../basics/values";
import { virtualMachine } from "../virtual-machine";

// A VirtualMachine as the VMDisk and the VMInstance that replace it since Cozystack 1.0.

/**
 * The stock images that replace VirtualMachine's image names. Any other name is kept, as a cloud may have that image.
 */
const STOCK_EQUIVALENTS = new Map<unknown, StockImage>([
  ["ubuntu", "ubuntu-24.04"],
  ["alpine", "alpine-3.21"],
]);

const RUN_STRATEGIES = new Map<unknown, string>([
  [true, "Always"],
  [false, "Halted"],
]);

interface Move {
  readonly from: Path;
  readonly to: Path;
  readonly values?: ReadonlyMap<unknown, string>;
}

export interface Part {
  readonly moves: readonly Move[];
  /** Whether a field of the machine's spec belongs to this part. */
  readonly owns: (key: unknown) => boolean;
  /** Adds the fields that the VirtualMachine implies, such as the attached disk. */
  readonly complete: (spec: Fields, name: unknown) => Fields;
}

const IMAGE = ["source", "image", "name"];

export const DISK: Part = {
  moves: [
    { from: ["systemDisk", "image"], to: IMAGE, values: STOCK_EQUIVALENTS },
    { from: ["systemDisk", "storage"], to: ["storage"] },
    { from: ["systemDisk", "storageClass"], to: ["storageClass"] },
  ],
  owns: (key) => key === "systemDisk",
  complete: (spec) => {
    const name = valueAt(spec, IMAGE) ?? STOCK_EQUIVALENTS.get("ubuntu");
    // The chart's default size cannot hold a clone of a stock image.
    const isStock = [...STOCK_EQUIVALENTS.values()].includes(name as StockImage);
    return { ...(isStock && { storage: STOCK_IMAGE_SIZE }), ...spec, source: { image: { name } } };
  },
};

export const INSTANCE: Part = {
  moves: [
    { from: ["running"], to: ["runStrategy"], values: RUN_STRATEGIES },
    { from: ["subnets"], to: ["networks"] },
  ],
  owns: (key) => !DISK.owns(key),
  complete: (spec, name) => ({ ...spec, disks: [{ name }] }),
};

/** The manifest with the part's share of a VirtualMachine's spec. */
export function partOf(part: Part, manifest: Fields): Fields {
  const written = isFields(manifest.spec) ? manifest.spec : {};
  const root = fieldOf(virtualMachine.schema);
  const isKept = (key: string): boolean =>
    root.type === "object" && root.fields.has(key) && part.owns(key) && part.moves.every(({ from }) => from[0] !== key);
  const spec = part.moves.reduce<Fields>(
    (moved, { from, to, values }) => {
      const value = valueAt(written, from);
      return value === undefined ? moved : (withValueAt(moved, to, values?.get(value) ?? value) as Fields);
    },
    Object.fromEntries(Object.entries(written).filter(([key]) => isKept(key))),
  );
  return { ...manifest, spec: part.complete(spec, childOf(manifest.metadata, "name")) };
}

/** Translates a path in the part's manifest to the path that the user wrote in the VirtualMachine. */
export function writtenPath(part: Part, path: Path): Path {
  const move = part.moves.find(({ to }) => startsWith(path, ["spec", ...to]));
  return move ? ["spec", ...move.from, ...path.slice(move.to.length + 1)] : path;
}

/** Checks the part's fields as VirtualMachine fields, and refuses tokens in the fields that must be translated. */
export function checkBeforeSplit(part: Part, { spec }: Fields, platform: Platform): Problem[] {
  const translated = [["systemDisk"], ...part.moves.filter(({ values }) => values).map(({ from }) => from)];
  const tokens = translated
    .filter((path) => valueAt(spec, path) instanceof Deferred)
    .map((path) => errorAt(path, `is a token, and must be translated for platform ${platform}; write a plain value`));
  return [...checkTypes(virtualMachine.schema, spec, platform), ...tokens]
    .filter(({ path }) => part.owns(path[0]))
    .map((problem) => ({ ...problem, path: ["spec", ...problem.path] }));
}

interface Edit {
  readonly part: Part;
  readonly path: Path;
  readonly value: unknown;
}

/** An override of a VirtualMachine's spec, as overrides of its parts'. */
export function splitOverride(path: Path, value: unknown): Edit[] {
  const part = DISK.owns(path[0]) ? DISK : INSTANCE;
  if (part === DISK && path.length === 1) {
    const keys = new Set([...Object.keys(isFields(value) ? value : {}), "storage", "storageClass"]);
    return [...keys].flatMap((key) => splitOverride([...path, key], childOf(value, key)));
  }
  const move = part.moves.find(({ from }) => startsWith(path, from));
  if (!move) return [{ part, path: part === DISK ? path.slice(1) : path, value }];
  return [{ part, path: [...move.to, ...path.slice(move.from.length)], value: move.values?.get(value) ?? value }];
}
